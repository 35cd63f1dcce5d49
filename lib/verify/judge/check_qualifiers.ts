import { agreement, type Figure } from "./figures.ts";
import { type Finding, inPlaceOf } from "./finding.ts";
import type { Support } from "./support.ts";

/** Words beside a figure that change its sense. Each named group is one meaning. */
interface Qualifier {
  side: "before" | "after";
  pattern: RegExp;
  verdict: Finding["verdict"];
}

const PERIOD: Qualifier = {
  side: "after",
  pattern: new RegExp(
    "^(?: ?/ ?| per | an? | each |每)(?:(?<second>second|sec|秒)|(?<minute>minute|min|分钟)|" +
      "(?<hour>hour|hr|小时)|(?<day>day|天|日)|(?<week>week|周)|(?<month>month|mo|月)|" +
      "(?<year>year|yr|annum|年))(?![a-z]| ago| later| earlier)",
    "i",
  ),
  verdict: "FAIL",
};
const BOUND: Qualifier = {
  side: "before",
  pattern: new RegExp(
    "(?:(?<most>\\b(?:not? more than|(?:less|fewer) than|at most|up to|under|below)|" +
      "不超过|不到|不足|低于|最多)|" +
      "(?<least>\\b(?:not? (?:less|fewer) than|more than|at least|over|above)|" +
      "不低于|超过|高于|至少)) ?$",
    "i",
  ),
  // "Over 5 years" may be no bound at all.
  verdict: "WEAK",
};
const REACH = 20;

/** "$20 a year" is not "$20 a month", nor "under 50" "over 50". */
export function checkQualifiers({ claim, figures }: Support): Finding[] {
  return [...figures].flatMap(([figure, stating]) =>
    [PERIOD, BOUND].flatMap((qualifier) => {
      const ours = qualified(figure, claim, qualifier);
      if (!ours.meaning) return [];
      const theirs = [...stating].flatMap((sentence) =>
        sentence.figures.filter((stated) => agreement(figure, stated) !== "no")
          .map((stated) => ({ sentence, ...qualified(stated, sentence.plain, qualifier) }))
      );
      const [rival] = theirs;
      if (!rival || theirs.some(({ meaning }) => !meaning || meaning === ours.meaning)) return [];
      return { ...inPlaceOf(rival.text, ours.text, rival.sentence), verdict: qualifier.verdict };
    })
  );
}

function qualified({ text, at }: Figure, plain: string, { side, pattern }: Qualifier) {
  const start = side === "before" ? at - REACH : at + text.length;
  const match = pattern.exec(plain.slice(Math.max(0, start), start + REACH));
  const words = match?.[0] ?? "";
  return {
    meaning: Object.entries(match?.groups ?? {}).find(([, found]) => found)?.[0],
    text: side === "before" ? words + text : text + words,
  };
}
