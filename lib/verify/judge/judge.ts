import { checkFigures } from "./check_figures.ts";
import { checkNames } from "./check_names.ts";
import { checkPolarity } from "./check_polarity.ts";
import { checkQualifiers } from "./check_qualifiers.ts";
import { checkQuotes } from "./check_quotes.ts";
import { checkScatter } from "./check_scatter.ts";
import { checkSwap } from "./check_swap.ts";
import type { Finding } from "./finding.ts";
import { foreignLanguage } from "./language.ts";
import { keysOf, type PageIndex, type Sentence } from "./page_index.ts";
import { plainText } from "./plain_text.ts";
import { coverage, findSupport, pageCoverage, type Support } from "./support.ts";

export type Verdict = "PASS" | "WEAK" | "FAIL" | "UNCHECKED";

export interface Judgement {
  verdict: Verdict;
  reasons: string[];
  /** What the verdict rests on, the most telling first. */
  sentences: Sentence[];
}

/** What the pages have of a claim, before any threshold is applied. */
export interface Examination {
  support: Support;
  findings: Finding[];
  /** The share of the claim's terms in its best sentences, averaged with that on the whole page. */
  wording: number;
}

/** A page with less than this share of the claim's terms is about something else. */
const OFF_TOPIC = 1 / 3;
/** With this much of its wording a claim is on the page, whatever language the rest is in. */
const VERBATIM = 0.95;
const MOST_SENTENCES = 4;
const CHECKS = [
  checkQuotes,
  checkFigures,
  checkQualifiers,
  checkPolarity,
  checkNames,
  checkSwap,
  checkScatter,
];
/** "See the docs for details" points to a page, and claims nothing of it. */
const POINTING = new Set(keysOf(
  "see read learn find visit refer check out more further full details information available " +
    "official docs documentation page article link source 详见 详情 参见 更多 信息 文档 官方",
));

/** Takes the claim as Markdown, and its pages together. */
export function examine(claim: string, pages: readonly PageIndex[]): Examination {
  const support = findSupport(plainText(claim), pages);
  const findings = CHECKS.flatMap((check) => check(support));
  const wording = (coverage(support, support.best) + pageCoverage(support)) / 2;
  return { support, findings, wording };
}

/** `passMark` is the least `wording` that passes. */
export function judge(examination: Examination, passMark: number): Judgement {
  const { support, wording } = examination;
  if (support.figures.size === 0 && support.keys.every((key) => POINTING.has(key))) {
    return unchecked("The claim has no words to check");
  }
  const judgement = weigh(examination, passMark);
  if (judgement.verdict === "PASS" && wording >= VERBATIM) return judgement;
  const foreign = support.pages.flatMap((page) =>
    foreignLanguage(support.claim, page.languages) ?? []
  );
  const isMoot = foreign.length === support.pages.length
    ? wording < VERBATIM
    : judgement.verdict === "FAIL";
  return foreign.length && isMoot
    ? unchecked(`The page is in another language than the claim (${foreign[0]})`)
    : judgement;
}

function weigh({ support, findings, wording }: Examination, passMark: number): Judgement {
  if (pageCoverage(support) < OFF_TOPIC) {
    const reason = `The page is about something else: ${describeGap(support)}`;
    return {
      verdict: "FAIL",
      reasons: [reason, ...reasonsOf(findings.filter(isFatal))],
      sentences: [],
    };
  }
  const shown = findings.flatMap(({ shownBy }) => shownBy ?? []);
  const sentences = [...new Set([...shown, ...support.best])].slice(0, MOST_SENTENCES);
  const reasons = reasonsOf(findings);
  if (wording < passMark) {
    reasons.push(`The page has only part of the wording: ${describeGap(support)}`);
  }
  if (reasons.length === 0) {
    return { verdict: "PASS", reasons: [describeMatch(support)], sentences };
  }
  return { verdict: findings.some(isFatal) ? "FAIL" : "WEAK", reasons, sentences };
}

function unchecked(reason: string): Judgement {
  return { verdict: "UNCHECKED", reasons: [reason], sentences: [] };
}

function isFatal({ verdict }: Finding): boolean {
  return verdict === "FAIL";
}

function reasonsOf(findings: readonly Finding[]): string[] {
  const ordered = findings.toSorted((a, b) => Number(isFatal(b)) - Number(isFatal(a)));
  return [...new Set(ordered.map(({ reason }) => reason))];
}

function describeMatch(support: Support): string {
  const share = Math.round(100 * coverage(support, support.best));
  const figures = [...support.figures.keys()].map(({ text }) => text).join("; ");
  return `The page has ${share}% of the claim's terms${
    figures && `, and its figures (${figures})`
  }`;
}

function describeGap({ claim, keys, pages }: Support): string {
  const absent = new Set(keys.filter((key) => !pages.some((page) => page.has(key))));
  if (absent.size === 0) return "the claim's terms are scattered over it";
  const written = (claim.match(/[\w\u00c0-\u052f]+/g) ?? []).filter((word) =>
    absent.delete(keysOf(word)[0] ?? "")
  );
  const list = [...written, ...absent];
  return `it lacks ${list.slice(0, 6).join(", ")}${list.length > 6 ? ", …" : ""}`;
}
