/** One line of the benchmark table. */
export interface Row {
  measure: string;
  value: number;
  /** Written after the number: `%`, `x`, ` ms` or nothing. */
  unit: string;
  atLeast?: number;
  atMost?: number;
  /** The figures behind a ratio, or the method in a few words. */
  detail?: string;
}

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)]! + sorted[Math.ceil(middle)]!) / 2;
}
