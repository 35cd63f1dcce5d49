import type { Finding } from "./finding.ts";
import { keysOf, type PageIndex } from "./page_index.ts";
import { coverage, type Support } from "./support.ts";

/** Either is enough: this share of the claim in one sentence, or of its word pairs together. */
const IN_ONE_SENTENCE = 0.5;
const PAIRS_TOGETHER = 0.15;
/** Terms at most this far apart are together. */
const REACH = 3;

/** A long page holds most common words somewhere, so some of the claim's must stand together. */
export function checkScatter(support: Support): Finding[] {
  if (coverage(support, support.best.slice(0, 1)) >= IN_ONE_SENTENCE) return [];
  const keys = keysOf(support.claim);
  const together = keys.slice(1).filter((second, i) =>
    support.pages.some((page) => standTogether(keys[i]!, second, page))
  );
  if (together.length >= PAIRS_TOGETHER * (keys.length - 1)) return [];
  return [{ verdict: "WEAK", reason: "No passage puts the claim's words together" }];
}

function standTogether(first: string, second: string, page: PageIndex): boolean {
  return page.has(second) &&
    page.sentencesWith(first).some(({ keys }) =>
      keys.some((key, at) =>
        key === first && keys.slice(Math.max(0, at - REACH), at + REACH + 1).includes(second)
      )
    );
}
