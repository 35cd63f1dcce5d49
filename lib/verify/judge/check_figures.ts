import { agreement, type Figure, isCheckable, isDate, kindOf } from "./figures.ts";
import { type Finding, inPlaceOf, quoted } from "./finding.ts";
import { keysOf, type Sentence } from "./page_index.ts";
import { mayBeDerived } from "./stated_figures.ts";
import { likeness, SAME_FACT, SAME_MATTER, type Support } from "./support.ts";

/** A figure on a page. */
interface Stated {
  figure: Figure;
  sentence: Sentence;
}

/** Each date, version and amount of the claim must be on a page, and said of the same thing. */
export function checkFigures(support: Support): Finding[] {
  return [...support.figures].flatMap(([figure, stating]) =>
    (stating.size ? misplacement(figure, [...stating], support) : absence(figure, support)) ?? []
  );
}

function absence(figure: Figure, support: Support): Finding {
  const missing = `${quoted(figure.text)} is not on the page`;
  const partial = support.best.find(({ figures }) =>
    figures.some((stated) => agreement(figure, stated) !== "no")
  );
  const rival = findRival(figure, support, SAME_FACT);
  if (partial && !rival) {
    const reason = `${missing} with its ${isDate(figure) ? "year" : "unit and sign"}`;
    return { verdict: "WEAK", reason, shownBy: partial };
  }
  return {
    verdict: !rival && mayBeDerived(figure, support.pages) ? "WEAK" : "FAIL",
    reason: rival ? `${missing}, which has ${quoted(rival.figure.text)}` : missing,
    shownBy: rival?.sentence,
  };
}

function misplacement(figure: Figure, stating: Sentence[], support: Support): Finding | undefined {
  const share = (sentence: Sentence) => likeness(support, sentence);
  const closest = stating.reduce((best, next) => share(next) > share(best) ? next : best);
  const datesThePage = stating.some((sentence) => sentence.page.datelines.includes(sentence));
  // Many things are counted in one story, and its date need not stand in every sentence.
  const isLoose = datesThePage || kindOf(figure) === "count";
  const found = findRival(figure, support, isLoose ? SAME_FACT : SAME_MATTER);
  const rival = found && share(found.sentence) > share(closest)
    ? found
    : findSwap(figure, support.claim, closest);
  if (rival) return inPlaceOf(rival.figure.text, figure.text, rival.sentence);
  if (datesThePage || stating.some((sentence) => isInContext(figure, sentence, support))) return;
  const reason = `${quoted(figure.text)} is on the page, but not beside the claim's words`;
  return { verdict: "WEAK", reason, shownBy: closest };
}

/** Another figure of the same kind, in a sentence that is at least this much like the claim. */
function findRival(figure: Figure, support: Support, atLeast: number): Stated | undefined {
  const claimed = [...support.figures.keys()];
  return support.best.filter((sentence) => likeness(support, sentence) >= atLeast)
    .flatMap((sentence) => othersIn(sentence, figure))
    .find((other) => claimed.every((own) => agreement(own, other.figure) === "no"));
}

/** A sentence may hold the figure, yet put the claim's words around another one. */
function findSwap(figure: Figure, claim: string, sentence: Sentence): Stated | undefined {
  const wanted = neighbours(figure, claim);
  const fit = (other: Figure) =>
    neighbours(other, sentence.plain).filter((key) => wanted.includes(key)).length;
  const own = sentence.figures.filter((other) => agreement(figure, other) !== "no").map(fit);
  const toBeat = Math.max(1, ...own);
  return othersIn(sentence, figure).find((other) => fit(other.figure) > toBeat);
}

function othersIn(sentence: Sentence, figure: Figure): Stated[] {
  return sentence.figures
    .filter((other) => isCheckable(other) && areAlike(figure, other))
    .filter((other) => agreement(figure, other) === "no")
    .map((other) => ({ figure: other, sentence }));
}

/** "5 km" could stand in the place of "5 kg" too, and "100 pages" in that of "2048 pages". */
function areAlike(a: Figure, b: Figure): boolean {
  if (kindOf(a) === kindOf(b)) return true;
  return !isDate(a) && !isDate(b) &&
    (a.digits === b.digits || (a.noun !== undefined && a.noun === b.noun));
}

/** The terms just before and after a figure in its clause, the latter marked as such. */
function neighbours({ text, at }: Figure, plain: string): string[] {
  const clauses = (from: number, to: number) => plain.slice(from, to).split(/[,;]| and /);
  const before = keysOf(clauses(Math.max(0, at - 60), at).at(-1)!);
  const after = keysOf(clauses(at + text.length, at + text.length + 40)[0]!);
  return [...before.slice(-3), ...after.slice(0, 2).map((key) => `>${key}`)];
}

function isInContext(figure: Figure, sentence: Sentence, { best, keys, matches }: Support) {
  // A small number turns up anywhere, so it needs more of the claim around it.
  const isCommon = kindOf(figure) === "count" && /^(?:\d|[a-z]+)$/i.test(figure.text);
  const isBesideBest = !sentence.plain.startsWith("|") &&
    best.some(({ page, position }) =>
      page === sentence.page && Math.abs(position - sentence.position) === 1
    );
  const needed = Math.min(keys.length, Number(isCommon) + Number(!isBesideBest));
  return (matches.get(sentence)?.length ?? 0) >= needed;
}
