import { withoutFigures } from "./figures.ts";
import { type Finding, inPlaceOf, quoted } from "./finding.ts";
import { findNames, type Name } from "./names.ts";
import { keysOf, type PageIndex, type Sentence } from "./page_index.ts";
import { likeness, SAME_MATTER, type Support } from "./support.ts";
import { termWeight } from "./term_weights.ts";

/** A short label that opens a list item is the writer's own, and often in title case. */
const LABEL = /^[^:.]{1,40}: /;

/** The claim's names must be on a page, and the page must not put another in their place. */
export function checkNames(support: Support): Finding[] {
  const names = findNames(support.wording.replace(LABEL, ""));
  const findings = names.flatMap((name) => replacement(name, support) ?? []);
  const missing = names.filter((name) =>
    !name.isDoubtful && !support.pages.some((page) => isOnPage(name, page))
  );
  if (missing.length === 0) return findings;
  const list = new Set(missing.slice(0, 5).map(({ words }) => quoted(words.join(" "))));
  return [...findings, {
    verdict: "WEAK",
    reason: `Not named on the page: ${[...list].join(", ")}`,
  }];
}

function isOnPage({ words }: Name, page: PageIndex): boolean {
  const has = (word: string) => keysOf(word).every((key) => page.has(key));
  // A people stands for its country, and the other way round.
  const forms = (
    word: string,
  ) => [word, `${word}n`, ...[/n$/, /(?:i?an|ese|ism)$/].map((ending) => word.replace(ending, ""))];
  const found = words.filter((word) =>
    forms(word).some(has) || page.hasInitials(word) || (/\d/.test(word) && page.hasWording(word))
  );
  return found.length === words.length ||
    (words.length > 1 && page.hasInitials(words.map((word) => word[0]).join("")));
}

function replacement(name: Name, support: Support): Finding | undefined {
  const closest = support.best[0];
  if (!closest || likeness(support, closest) < SAME_MATTER) return undefined;
  if (isIn(name, closest) || isMereOpener(name)) return undefined;
  const isNewSubject = name.isDoubtful && /^[a-z]+ed$/.test(name.after) &&
    !isOnPage(name, closest.page);
  const rival = findNames(withoutFigures(closest.plain, closest.figures)).find((other) =>
    (isNewSubject || other.before === name.before) && other.after === name.after &&
    other.words.flatMap(keysOf).some((key) => !support.keys.includes(key))
  );
  return rival && inPlaceOf(rival.words.join(" "), name.words.join(" "), closest);
}

/** Such as "However" and "Just". */
function isMereOpener({ words, isDoubtful }: Name): boolean {
  return isDoubtful && words.flatMap(keysOf).every((key) => termWeight(key) < 1);
}

function isIn({ words }: Name, sentence: Sentence): boolean {
  return words.flatMap(keysOf).every((key) => sentence.keys.includes(key));
}
