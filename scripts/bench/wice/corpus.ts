// WiCE: Wikipedia claims, the pages that they cite, and human verdicts. The labels are the work of
// Ryo Kamoi, Tanya Goyal, Juan Diego Rodriguez, Greg Durrett and their annotators (ODC-BY 1.0):
// "WiCE: Real-World Entailment for Claims in Wikipedia", EMNLP 2023.
import { gunzipSync } from "node:zlib";
import { corpusPath } from "../processes.ts";

export interface LabelledClaim {
  id: string;
  claim: string;
  label: "supported" | "partially_supported" | "not_supported";
  /** The Wikipedia article that holds the claim. */
  title: string;
  /** The cited page. */
  sentences: string[];
  /** Sets of indexes into `sentences`; any one whole set supports the claim. */
  supporting: number[][];
}

const FOLDS = 10;

export function readClaims(): LabelledClaim[] {
  const packed = Deno.readFileSync(corpusPath("verify", "wice-dev.jsonl.gz"));
  return gunzipSync(packed).toString().trim().split("\n").map((line) => JSON.parse(line));
}

/** Each item with a model that was fitted without it, and without any claim of its article. */
export function crossValidate<Item extends { title: string }, Model>(
  items: readonly Item[],
  fit: (training: Item[]) => Model,
): [Item, Model][] {
  const titles = [...new Set(items.map((item) => item.title))];
  const foldOf = (item: Item) => titles.indexOf(item.title) % FOLDS;
  const models = Array.from(
    { length: FOLDS },
    (_, fold) => fit(items.filter((item) => foldOf(item) !== fold)),
  );
  return items.map((item) => [item, models[foldOf(item)]!]);
}

export function percent<Item>(items: readonly Item[], test: (item: Item) => boolean): number {
  return 100 * items.filter(test).length / items.length;
}
