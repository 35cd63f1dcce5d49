import { NUMBER_IN_WORDS, valueOfWords } from "./number_words.ts";
import { SCALES, type Unit, UNITS } from "./units.ts";

export interface NumberMention {
  /** As written, with its currency, scale and unit. */
  text: string;
  at: number;
  /** The number alone, without separators: `1200.5`, or `3.12.1`. */
  digits: string;
  /** 1e6 for "million"; 1 without a scale. */
  scale: number;
  unit?: Unit;
  /** A plural after it, which may be what it counts. */
  noun?: string;
  inWords: boolean;
  isNegative: boolean;
  /** `3.10` after a name is no decimal: it differs from `3.1`. */
  isVersion: boolean;
  /** After "about", "over" and the like. */
  isRough: boolean;
}

const alternatives = (spellings: Iterable<string>) =>
  [...spellings].sort((a, b) => b.length - a.length).join("|").replaceAll("$", "\\$");

const NUMBER = new RegExp(
  "(?:(?<sign>[$€£¥₹]|\\b(?:usd|eur|gbp|cny|rmb|jpy|inr)|百分之) ?)?" +
    "(?:(?<digits>\\d{1,3}(?:(?:,\\d{3}){1,6}|(?: 000){1,4})(?!\\d)(?:\\.\\d{1,20})?" +
    `|\\d{1,30}(?:\\.\\d{1,20}){0,5})|(?<words>${NUMBER_IN_WORDS}))` +
    `(?:[ -]?[多余]?(?<scale>${alternatives(SCALES.keys())})(?![a-z米克瓦]))?` +
    `(?:\\+?[ -]?[多余]?(?<unit>${alternatives(UNITS.keys())})s?(?![a-z\\d]))?`,
  "gi",
);
const ROUGH = new RegExp(
  "(?:about|around|approximately|roughly|nearly|almost|over|under|than|some|estimated|least|" +
    "up to|[~≈约近超过逾]) ?(?:US)?$",
  "i",
);
const BEFORE_VERSION = /(?:\bv|[Vv]ersion |版本 ?|[A-Z][\w.+#]{0,20}[ -]?)$/;
const RANGE = /^ ?(?:[-–—~至到]|to|and|or) ?$/;

/** The numbers in a text. Take its dates out first. */
export function findNumbers(text: string): NumberMention[] {
  const found: NumberMention[] = [];
  let lastEnd = 0;
  for (const match of text.matchAll(NUMBER)) {
    const number = readNumber(match, text.slice(Math.max(0, match.index - 24), match.index));
    const last = found.at(-1);
    if (last && RANGE.test(text.slice(lastEnd, match.index))) completeRange(last, number);
    found.push(number);
    lastEnd = match.index + match[0].length;
  }
  return found;
}

export function valueOf({ digits, scale }: NumberMention): number {
  return scale === 1 ? Number(digits) : Math.round(Number(digits) * scale * 1000) / 1000;
}

export function isYear({ digits, scale, unit, text }: NumberMention): boolean {
  return /^(?:1\d|20)\d\d$/.test(digits) && scale === 1 && !unit && !text.includes(",");
}

function readNumber(match: RegExpExecArray, before: string): NumberMention {
  const { sign, digits: written, words, scale: scaleName, unit: unitName } = match.groups!;
  const digits = written?.replace(/[, ]/g, "") ?? String(valueOfWords(words!));
  let scale = SCALES.get(scaleName?.toLowerCase() ?? "") ?? 1;
  let unit = UNITS.get(unitName?.toLowerCase() ?? "");
  // "$5m" and "5M users" are millions, not metres; "1960s" and "2024年" are no lengths of time.
  if (unitName === "M" || (sign && unitName === "m")) [scale, unit] = [1e6, undefined];
  if (/^(?:\d+0s|\d{4} ?年)$/.test(match[0])) unit = undefined;
  if (sign) unit = UNITS.get(sign === "百分之" ? "%" : sign.toLowerCase());
  const end = match.index + match[0].length;
  const dots = digits.split(".").length - 1;
  return {
    text: match[0],
    at: match.index,
    digits,
    scale,
    unit,
    noun: /^ [a-z]{3,20}s\b/.exec(match.input.slice(end, end + 24))?.[0],
    inWords: !written,
    isNegative: /(?:^|[^\d\s] |[(|])-$|\bminus $/.test(before),
    isVersion: dots > 1 || (dots === 1 && !unit && scale === 1 && BEFORE_VERSION.test(before)),
    isRough: ROUGH.test(before) || /[+多余]/.test(match[0]),
  };
}

/** The ends of a range share what only one of them spells out: "3 to 5 million", "2019–20". */
function completeRange(from: NumberMention, to: NumberMention): void {
  if (isYear(from)) {
    const year = from.digits.slice(0, 2) + to.digits;
    if (/^\d\d$/.test(to.text) && year > from.digits) to.digits = year;
  } else if (Number(from.digits) < Number(to.digits) && !isYear(to)) {
    if (from.scale === 1) from.scale = to.scale;
    from.unit ??= to.unit;
    to.unit ??= from.unit;
  }
}
