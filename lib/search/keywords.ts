import { hasUnspacedScript, isStopWord } from "../text/terms.ts";

/** Words that shape a question but say nothing of its topic. */
const FILLER = new Set(
  ("best better between compare difference differences explain find get good know latest " +
    "looking make most need new please recent show tell thing things use used using versus vs " +
    "want way ways what's work works 如何 怎么 怎样 怎么样 什么 为什么 哪些 哪个 是否 可以 请问 " +
    "的 了 吗 呢 是 和 与 在 中 有 我 の は が を に で と とは").split(" "),
);

/** Up to this many words are taken as keywords already, and only stop words are dropped. */
const SHORT_QUERY_WORDS = 4;
const SHORT_RUN_CHARS = 8;

/**
 * The most telling words of a query, in their order, for sources that need every word to match.
 * They hold no quotes, brackets, colons or leading signs, so none can be read as syntax.
 */
export function keywords(text: string, max: number): string[] {
  const all = distinct(plainWords(text));
  const topical = all.filter((word) =>
    isAcronym(word) ||
    !(isStopWord(word) || (all.length > SHORT_QUERY_WORDS && FILLER.has(word.toLowerCase())))
  );
  const candidates = topical.length ? topical : all;
  const kept = new Set(candidates.toSorted((a, b) => weight(b) - weight(a)).slice(0, max));
  // A bare operator would be obeyed.
  return candidates.filter((word) => kept.has(word))
    .map((word) => OPERATOR.test(word) ? word.toLowerCase() : word);
}

/** As many whole words as fit, for sources that limit a query's length. */
export function fitWords(words: readonly string[], maxChars: number): string {
  const text = words.join(" ");
  if (text.length <= maxChars) return text;
  const end = text.lastIndexOf(" ", maxChars);
  return end > 0 ? text.slice(0, end) : [...text].slice(0, maxChars).join("");
}

/** The query as it is if it fits, else its keywords. */
export function fitQuery(text: string, maxChars: number, maxWords = Infinity): string {
  if (text.length <= maxChars && text.split(" ").length <= maxWords) return text;
  return fitWords(keywords(text, Math.min(maxWords, Math.floor(maxChars / 8))), maxChars);
}

const OPERATOR = /^(?:AND|OR|NOT|ANDNOT)$/;
const SEPARATORS = /[\s"“”‘`()[\]{}<>:;,!?*~^|&=\\$%，。、；：！？（）「」『』《》【】]+/;

function plainWords(text: string): string[] {
  return text.replace(/(?<=^|\s)-?site:\S+/g, " ").replaceAll("’", "'").split(SEPARATORS)
    .flatMap(splitAtParticles)
    .map((word) =>
      word.replace(/^(?:[-+#@/'_]|\.(?![a-z]))+/i, "").replace(/(?:'s|[-./'_]{1,9})$/, "")
    )
    .filter(Boolean);
}

/** A sentence without spaces, cut at its function words. */
function splitAtParticles(word: string): string[] {
  if (word.length <= SHORT_RUN_CHARS || !hasUnspacedScript(word)) return [word];
  const segments = new Intl.Segmenter(undefined, { granularity: "word" }).segment(word);
  return Array.from(segments, ({ segment }) => FILLER.has(segment) ? " " : segment).join("")
    .replace(/[!-~]+/g, " $& ").split(" ").filter(Boolean);
}

function distinct(words: string[]): string[] {
  const seen = new Set<string>();
  return words.filter((word) => !seen.has(word.toLowerCase()) && seen.add(word.toLowerCase()));
}

/** `WHO` and `IT` are names, not stop words. */
function isAcronym(word: string): boolean {
  return /^[A-Z]{2,}$/.test(word) && !OPERATOR.test(word);
}

/** Names and identifiers narrow a search most; after them, longer words are rarer. */
function weight(word: string): number {
  return (/[^a-z]/.test(word) ? 10 : 0) + Math.min(word.length, 9);
}
