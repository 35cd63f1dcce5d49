import { keysOf } from "./page_index.ts";

/** Words that reverse a claim when one side stands in for the other. Each pair comes both ways. */
export const OPPOSITES = [
  [
    "increase rise grow gain raise 增加 增长 上升 上涨 提高",
    "decrease fall drop decline reduce shrink 减少 下降 下跌 降低",
  ],
  ["more higher larger greater", "less fewer lower smaller"],
  ["up", "down"],
  ["faster", "slower"],
  ["better best improve", "worse worst worsen"],
  ["win", "lose"],
  ["add introduce", "remove"],
  ["enable allow approve accept", "disable forbid ban reject"],
  ["safe", "unsafe dangerous"],
  ["possible", "impossible"],
].map((sides) => sides.map(keysOf) as [string[], string[]])
  .flatMap(([one, other]) => [[one, other], [other, one]] as const);

export function areOnOneSide(a: readonly string[], b: readonly string[]): boolean {
  return OPPOSITES.some(([side]) => hasAny(a, side) && hasAny(b, side));
}

export function hasAny(keys: readonly string[], side: readonly string[]): boolean {
  return side.some((key) => keys.includes(key));
}
