// How well verdicts agree with human labels, and how often a spoiled claim still passes.
import { examine, judge, type Verdict } from "../../lib/verify/judge/judge.ts";
import type { Row } from "./row.ts";
import { crossValidate, percent, readClaims } from "./wice/corpus.ts";
import { verdictsOfCommand } from "./wice/served.ts";
import { mostSimilar, withNot, withNumberChanged } from "./wice/spoiled.ts";
import { fitPassMark, type VerdictCase, verdictCases } from "./wice/verdict_model.ts";

interface Trial {
  group: VerdictCase["label"] | "number" | "not" | "other page";
  claim: string;
  cited: VerdictCase;
  /** Fitted without the claim. */
  passMark: number;
}

export async function measure(): Promise<Row[]> {
  const cases = await verdictCases(readClaims());
  const trials = crossValidate(cases, fitPassMark).flatMap(([item, passMark]) =>
    trialsOf(item, passMark, cases)
  );
  const heldOut = trials.map(({ claim, cited, passMark }) =>
    judge(examine(claim, [cited.page]), passMark).verdict
  );
  const served = await verdictsOfCommand(
    trials.map(({ claim, cited }) => ({ claim, sentences: cited.sentences })),
  );
  return [
    ...rows(trials, heldOut, "cross-validated"),
    ...rows(trials, served, "the command, on HTML; shipped pass mark")
      .map((row) => ({ ...row, measure: `Whole path: ${row.measure.toLowerCase()}` })),
  ];
}

function trialsOf(item: VerdictCase, passMark: number, all: readonly VerdictCase[]): Trial[] {
  const trial = (group: Trial["group"], claim: string | undefined, cited = item): Trial[] =>
    claim ? [{ group, claim, cited, passMark }] : [];
  if (item.label !== "supported") return trial(item.label, item.claim);
  return [
    ...trial("supported", item.claim),
    ...trial("number", withNumberChanged(item.claim, 1)),
    ...trial("not", withNot(item.claim)),
    ...trial("other page", item.claim, mostSimilar(item, all)),
  ];
}

function rows(trials: readonly Trial[], verdicts: readonly Verdict[], method: string): Row[] {
  const rate = (wanted: Verdict, ...groups: Trial["group"][]) => {
    const given = verdicts.filter((_, i) => groups.includes(trials[i]!.group));
    const value = percent(given, (verdict) => verdict === wanted);
    return { value, unit: "%", detail: `${given.length} claims, ${method}` };
  };
  const passed = rate("PASS", "supported").value;
  const wronglyPassed = rate("PASS", "partially_supported", "not_supported").value;
  return [
    {
      measure: "Balanced accuracy",
      value: (passed + 100 - wronglyPassed) / 2,
      unit: "%",
      atLeast: 77,
      detail: `${passed.toFixed(1)}% of supported and ${
        wronglyPassed.toFixed(1)
      }% of other claims pass`,
    },
    { measure: "Unsupported claims that PASS", ...rate("PASS", "not_supported"), atMost: 10 },
    { measure: "Supported claims that FAIL", ...rate("FAIL", "supported"), atMost: 4 },
    { measure: "Still PASS with one number changed", ...rate("PASS", "number"), atMost: 8 },
    { measure: `Still PASS with "not" inserted`, ...rate("PASS", "not"), atMost: 15 },
    {
      measure: "Still PASS against the most similar page",
      ...rate("PASS", "other page"),
      atMost: 3,
    },
  ];
}
