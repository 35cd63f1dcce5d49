/**
 * Boosted decision trees, all complete and of one depth, laid end to end. In each, node `n` has the
 * children `2n + 1` and `2n + 2`, and a value above the threshold goes to the second.
 */
export interface Forest {
  depth: number;
  features: ArrayLike<number>;
  thresholds: ArrayLike<number>;
  /** Log-odds, to be summed. */
  leaves: ArrayLike<number>;
}

/** The chance that the row of figures at `offset` describes content. */
export function predict(forest: Forest, values: Float32Array, offset: number): number {
  const { depth, features, thresholds, leaves } = forest;
  const splits = (1 << depth) - 1;
  let logOdds = 0;
  for (let root = 0, leaf = 0; root < features.length; root += splits, leaf += splits + 1) {
    let node = 0;
    for (let level = 0; level < depth; level++) {
      node = 2 * node + 1 + +(values[offset + features[root + node]!]! > thresholds[root + node]!);
    }
    logOdds += leaves[leaf + node - splits]!;
  }
  return 1 / (1 + Math.exp(-logOdds));
}
