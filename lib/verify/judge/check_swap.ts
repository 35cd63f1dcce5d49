import { type Figure, isDate, withoutFigures } from "./figures.ts";
import { type Finding, inPlaceOf } from "./finding.ts";
import { areOnOneSide } from "./opposites.ts";
import { keysOf } from "./page_index.ts";
import type { Support } from "./support.ts";
import { termWeight } from "./term_weights.ts";

/** A word, a Chinese character, or the sign that stands for a figure. */
const TOKEN = /[\w\u00c0-\u052f]+(?:'\w+)?|[\u3400-\u9fff%]/g;
const CHINESE = /[\u3400-\u9fff]/;
/** How many tokens on each side of the change must agree, where the claim has so many. */
const CONTEXT = 2;
const LONGEST_CHANGE = 3;

interface Token {
  text: string;
  /** Equal for the forms of one word. */
  key: string;
  isTelling: boolean;
}

/** A claim that copies a sentence but for one term has most of its words, yet may say otherwise. */
export function checkSwap({ claim, figures, best: [closest] }: Support): Finding[] {
  if (!closest) return [];
  if ([...figures].some(([figure, stating]) => isInDigits(figure) && !stating.has(closest))) {
    return [];
  }
  const ours = tokensOf(claim, [...figures.keys()]);
  const theirs = tokensOf(closest.plain, closest.figures);
  const isNew = notIn(theirs);
  const [from, to] = [ours.findIndex(isNew), ours.findLastIndex(isNew) + 1];
  if (from < 0) return [];
  const before = ours.slice(Math.max(0, from - CONTEXT), from);
  const after = ours.slice(to, to + CONTEXT);
  // With context on one side only, nothing marks the other end of a longer change.
  const longest = before.length && after.length ? LONGEST_CHANGE : 1;
  if (before.length + after.length < CONTEXT || to - from > longest) return [];
  const rival = stretchesBetween(before, after, theirs, longest).find((found) =>
    found.some(notIn(ours))
  );
  if (!rival) return [];
  const [stated, claimed] = [spell(rival), spell(ours.slice(from, to))];
  return areOnOneSide(keysOf(stated), keysOf(claimed)) ? [] : [inPlaceOf(stated, claimed, closest)];
}

/** Figures in digits are compared by value, elsewhere. */
function isInDigits(figure: Figure): boolean {
  return isDate(figure) || !figure.inWords;
}

function tokensOf(plain: string, figures: readonly Figure[]): Token[] {
  return (withoutFigures(plain, figures.filter(isInDigits)).match(TOKEN) ?? []).map((text) => {
    const [key] = keysOf(text);
    const isTelling = key !== undefined && termWeight(key) === 1 && !/\d/.test(text);
    return { text, key: key ?? text.toLowerCase(), isTelling };
  });
}

function notIn(tokens: readonly Token[]): (token: Token) => boolean {
  const keys = new Set(tokens.map(({ key }) => key));
  return ({ key, isTelling }) => isTelling && !keys.has(key);
}

function stretchesBetween(
  before: Token[],
  after: Token[],
  tokens: Token[],
  longest: number,
): Token[][] {
  const standsAt = (run: Token[], at: number) =>
    run.every(({ key }, i) => tokens[at + i]?.key === key);
  return [...tokens.keys()].filter((at) => standsAt(before, at - before.length)).flatMap((at) =>
    Array.from({ length: longest }, (_, i) => tokens.slice(at, at + i + 1))
      .filter(({ length }) => standsAt(after, at + length))
  );
}

function spell(tokens: readonly Token[]): string {
  return tokens.map(({ text }) => text).join(CHINESE.test(tokens[0]!.text) ? "" : " ");
}
