// Ways to make a supported claim false. Each gives undefined where it does not apply.
import { keysOf } from "../../../lib/verify/judge/page_index.ts";
import type { VerdictCase } from "./verdict_model.ts";

export function withNumberChanged(claim: string, by: number): string | undefined {
  return changed(claim, claim.replace(/\d+/, (digits) => String(Number(digits) + by)));
}

export function withNot(claim: string): string | undefined {
  return changed(claim, claim.replace(/\b(?:was|were|is|are|has|have|had)\b/, "$& not"));
}

/** The case from another article whose page holds most of this claim's terms. */
export function mostSimilar(
  { claim, title }: VerdictCase,
  all: readonly VerdictCase[],
): VerdictCase {
  const keys = [...new Set(keysOf(claim))];
  const held = ({ page }: VerdictCase) => keys.filter((key) => page.has(key)).length;
  return all.filter((other) => other.title !== title)
    .reduce((best, other) => held(other) > held(best) ? other : best);
}

function changed(before: string, after: string): string | undefined {
  return after === before ? undefined : after;
}
