// Rules that make a choice of blocks read as a whole. Each edits `kept`, one flag for each block.
import { type Box, isCode, isWithinContent } from "./layout.ts";
import { FURNITURE, PURPOSE_INDEX } from "./names.ts";
import { hasPurpose, headingLevel, type Page, proseSize, type Spot } from "./page.ts";
import { contains, type Span, Tally } from "./tally.ts";
import { hasCue } from "./wording.ts";

/** Readers' comments under an article are not the article. In a discussion they are the content. */
export function dropComments({ spots, hints, lead }: Page, kept: Uint8Array): void {
  if (!hints.isArticle) return;
  const isComment = (spot: Spot) => hasPurpose(spot, "comment") && spot.index >= lead.end;
  const article = spots.filter((spot) => kept[spot.index] && !hasPurpose(spot, "comment"));
  if (article.reduce((sum, spot) => sum + proseSize(spot), 0) < 400) return;
  for (const spot of spots) if (isComment(spot)) kept[spot.index] = 0;
}

/** On a page with little text the model takes any sentence for content, a cookie notice too. */
export function dropSiteParts(page: Page, kept: Uint8Array): void {
  const rest = kept.slice();
  for (const box of page.layout.boxes) {
    if (isSitePart(box) && !contains(box, page.titleIndex)) rest.fill(0, box.start, box.end);
  }
  const sizeOf = (flags: Uint8Array) =>
    new Tally(flags.length, (i) => flags[i]! * page.spots[i]!.block.size).total;
  if (sizeOf(rest) >= 0.25 * sizeOf(kept)) kept.set(rest);
}

function isSitePart(box: Box): boolean {
  const { tag, attrs } = box.element;
  if (tag === "nav") return true;
  const isMarked = tag === "aside" || tag === "footer" ||
    box.purposes.includes(PURPOSE_INDEX.consent) ||
    /^(?:sidebar|footer)$/.test(attrs.id ?? attrs.class ?? "");
  return isMarked && !isWithinContent(box);
}

/** A list of simple items goes the way of most of its text. */
export function evenOutLists({ layout, size, spots }: Page, kept: Uint8Array): void {
  const keptSize = new Tally(spots.length, (i) => kept[i]! * spots[i]!.block.size);
  const irregular = new Tally(spots.length, (i) => Number(!isSimpleItem(spots[i]!.block.box)));
  for (const box of layout.boxes) {
    if (!/^[uod]l$/.test(box.element.tag) || irregular.of(box) > 0) continue;
    if (keptSize.of(box) >= 0.3 * size.of(box)) kept.fill(1, box.start, box.end);
    else kept.fill(0, box.start, box.end);
  }
}

function isSimpleItem({ element, parent }: Box): boolean {
  const isItem = (tag = "") => tag === "li" || tag === "dt" || tag === "dd";
  return isItem(element.tag) || (element.tag === "p" && isItem(parent?.element.tag));
}

/** Whatever stands among kept paragraphs is kept too, unless it is marked as an insertion. */
export function fillHoles(page: Page, kept: Uint8Array): void {
  const flows = new Map<Box, Span>();
  for (const spot of page.spots) {
    if (!kept[spot.index] || !isRunningText(spot)) continue;
    const holder = spot.setting.wider[0];
    flows.set(holder, { start: flows.get(holder)?.start ?? spot.index, end: spot.index + 1 });
  }
  for (const spot of page.spots) {
    if (kept[spot.index]) continue;
    const flow = flowAround(spot, flows);
    if (flow && belongsInFlow(spot, flow)) kept[spot.index] = 1;
  }
}

function isRunningText(spot: Spot): boolean {
  const { tag } = spot.block.box.element;
  return tag === "pre" || (tag === "p" && proseSize(spot) > 0);
}

/** The tags that an author's own text is made of. A `div` may be anything. */
const AUTHORED =
  /^(?:p|h[2-6]|[uod]l|li|d[td]|blockquote|details|summary|t(?:able|body|head|[rdh]))$/;
const INSERTIONS = [...FURNITURE, PURPOSE_INDEX.caption, PURPOSE_INDEX.byline];

/** The kept paragraphs that a block stands beside, if only authored markup lies between. */
function flowAround({ block }: Spot, flows: Map<Box, Span>): Span | undefined {
  const isSetPiece = isCode(block.box.element) || block.box.element.tag === "table";
  for (let box: Box | undefined = block.box; box; box = box.parent) {
    const flow = flows.get(box);
    if (flow) return isSetPiece ? box : flow;
    if (isSetPiece) {
      if (box.purposes.some((purpose) => FURNITURE.includes(purpose))) return undefined;
    } else if (box.purposes.some((purpose) => INSERTIONS.includes(purpose))) return undefined;
    else if (!AUTHORED.test(box.element.tag) && !box.purposes.includes(PURPOSE_INDEX.quote)) {
      return undefined;
    }
  }
}

function belongsInFlow({ index, block, wording }: Spot, flow: Span): boolean {
  // Before the first paragraph and after the last stand bylines and appeals, so more is asked.
  if (!contains(flow, index) && (wording.cues !== 0 || block.linkSize > 0 || index < flow.start)) {
    return false;
  }
  if (isCode(block.box.element)) return true;
  const isPointer = block.linkSize > 0.6 * block.size && block.codeSize === 0;
  const isLabel = block.size < 30 && hasCue(wording, "credit");
  return !isPointer && !isLabel && block.controlSize < block.size;
}

/** A heading, or a line that ends in a colon, stays with what it introduces. */
export function keepHeadings({ spots }: Page, kept: Uint8Array): void {
  for (let i = spots.length - 2; i >= 0; i--) {
    const { block, setting, wording } = spots[i]!;
    const introduces = headingLevel(block) > 0 ||
      (wording.endsWithColon && block.box.element.tag === "p");
    if (introduces && kept[i + 1] && setting.wider[0].end > i + 1) kept[i] = 1;
  }
}

const MAX_NOTE_BLOCKS = 8;

export function keepFootnotes({ spots, layout }: Page, kept: Uint8Array): void {
  for (const { index, block } of spots) {
    if (!kept[index] || !block.noteIds) continue;
    for (const id of block.noteIds) {
      const note = layout.byId.get(id);
      if (!note || note.start <= index || note.end - note.start > MAX_NOTE_BLOCKS) continue;
      if (note.element.tag !== "li" && !/note|fn/i.test(id)) continue;
      kept.fill(1, note.start, note.end);
      const before = spots[note.start - 1]!;
      if (headingLevel(before.block) > 0) kept[before.index] = 1;
    }
  }
}
