// Chooses a page's main content, block by block.
import {
  dropComments,
  dropEmptyHeadings,
  evenOutLists,
  fillHoles,
  keepFootnotes,
  keepHeadings,
} from "./coherence.ts";
import { contentChances, type Model } from "./model.ts";
import { isFurniture, type Page } from "./page.ts";
import { isPlain, selectByMarkup } from "./plain.ts";

/** Under a half, since a lost passage is worse than a stray one. */
const KEEP_ABOVE = 0.4;
/** A longer page is a book or a data dump, nearly all content, and not worth the model's memory. */
const MAX_MODEL_BLOCKS = 10_000;

/** One flag for each block: whether it is content. */
export function selectBlocks(page: Page, model: Model): Uint8Array {
  const kept = page.spots.length > MAX_MODEL_BLOCKS
    ? selectByMarkup(page)
    : selectByChances(page, contentChances(page, model));
  keepFootnotes(page, kept);
  return kept;
}

export function selectByChances(
  page: Page,
  chances: Float32Array,
  off = "",
  T = KEEP_ABOVE,
): Uint8Array {
  // Where the model doubts everything, its best guesses stand.
  const best = chances.reduce((best, chance) => Math.max(best, chance), 0);
  const threshold = Math.min(T, 0.6 * best);
  const kept = Uint8Array.from(chances, (chance) => Number(chance > threshold));
  if (off != "plain" && isPlain(page)) {
    const byMarkup = selectByMarkup(page);
    for (const spot of page.spots) {
      const { index } = spot;
      kept[index] = byMarkup[index]! | Number(chances[index]! > 0.8 && !isFurniture(spot));
    }
    dropComments(page, kept);
    return kept;
  }
  for (const rule of [evenOutLists, fillHoles, dropComments, keepHeadings, dropEmptyHeadings]) {
    if (rule.name != off) rule(page, kept);
  }
  return kept;
}
