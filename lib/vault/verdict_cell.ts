export type RowVerdict = "pass" | "weak" | "fail" | "dead_link" | "unchecked";

const MAX_CELL_CHARS = 500;
const WORDS = /\b(?:(pass)(?:ed|es)?|(weak)|(fail)(?:ed|s)?|(unchecked))\b/g;
const SIGNS: [RegExp, RowVerdict][] = [
  [/[✅✔✓🟢]/u, "pass"],
  [/[⚠🟡🟠]/u, "weak"],
  [/[❌✖✗✘🔴]/u, "fail"],
  [/[❓❔]/u, "unchecked"],
];

/**
 * The verdict that a cell opens with, whatever its emphasis, emoji and letter case. Undefined for
 * a cell that gives none or several: "not a PASS", "PASS / WEAK".
 */
export function readVerdict(cell: string): RowVerdict | undefined {
  const text = plainCell(cell);
  const opening = text.replace(/^[^\p{L}\p{N}]+/u, "");
  if (!opening) return onlyOne(SIGNS.filter(([sign]) => sign.test(text)).map(([, name]) => name));
  // A remark may use the words freely: "WEAK (fails on the date)".
  const stated = opening.split(/[(:;]|\s[-–—]\s/, 1)[0] ?? "";
  const words = [...stated.matchAll(WORDS)];
  if (words[0]?.index !== 0) return undefined;
  const verdict = onlyOne(words.map((word) => word.slice(1).find(Boolean) as RowVerdict));
  return verdict === "fail" && /dead\W*(?:link|url)|\b(?:404|410)\b/.test(opening)
    ? "dead_link"
    : verdict;
}

/** In lower case, without markup or what was struck out. */
export function plainCell(cell: string): string {
  return cell.slice(0, MAX_CELL_CHARS).normalize("NFKC").toLowerCase()
    .replace(/~~[^~]*~~|<[^<>]*>|&nbsp;|:\w+:/g, " ").replace(/[*_`\\]/g, " ")
    .replace(/\s+/g, " ").trim();
}

export function onlyOne<T>(values: readonly T[]): T | undefined {
  return new Set(values).size === 1 ? values[0] : undefined;
}
