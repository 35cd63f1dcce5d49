// Two passes of boosted trees that give each block its chance of being content.
import { contextDescriber } from "./context_features.ts";
import { blockDescriber, Row } from "./features.ts";
import { type Forest, predict } from "./forest.ts";
import type { Page } from "./page.ts";

export interface Model {
  version: number;
  first: Forest;
  second: Forest;
}

/** Raise it whenever the features change, so that a test notices stale weights. */
export const MODEL_VERSION = 1;
export const BLOCK_FEATURES = 159;
export const ALL_FEATURES = BLOCK_FEATURES + 24;

/** A row of `ALL_FEATURES` figures for each block, with those of the second pass left blank. */
export function describeBlocks(page: Page): Float32Array {
  const table = new Float32Array(page.spots.length * ALL_FEATURES);
  fillColumns(table, page, 0, BLOCK_FEATURES, blockDescriber(page));
  return table;
}

export function describeContext(table: Float32Array, page: Page, chances: Float32Array): void {
  fillColumns(table, page, BLOCK_FEATURES, ALL_FEATURES, contextDescriber(page, chances));
}

export function predictAll(forest: Forest, table: Float32Array): Float32Array {
  return predict(forest, table, ALL_FEATURES);
}

export function contentChances(page: Page, model: Model): Float32Array {
  const table = describeBlocks(page);
  describeContext(table, page, predictAll(model.first, table));
  return predictAll(model.second, table);
}

function fillColumns(
  table: Float32Array,
  { spots }: Page,
  from: number,
  to: number,
  describe: ReturnType<typeof blockDescriber>,
): void {
  const row = new Row(table);
  for (const spot of spots) {
    const start = spot.index * ALL_FEATURES;
    row.length = start + from;
    describe(spot, row);
    if (row.length !== start + to) {
      throw new Error(`Expected ${to} features, not ${row.length - start}`);
    }
  }
}
