import type { Trust } from "../vault/trust.ts";
import type { Verdict } from "./judge/judge.ts";
import type { ArchiveRecord, SourceStatus } from "./sources.ts";

export const NOT_PROOF =
  "PASS means that the page has the claim's wording and figures. It is not proof of truth.";

/** The `dowse.verify.v1` format. */
export interface Verification {
  schema: "dowse.verify.v1";
  summary: { pass: number; weak: number; fail: number; unchecked: number; uncited: number };
  /** Null when no claim could be judged. */
  trust_score: number | null;
  trust_verdict: Trust["verdict"];
  /** The part of `claims` that is not UNCHECKED, from 0 to 1. */
  judged_share: number;
  notes: string[];
  claims: CheckedClaim[];
  uncited_lines: number[];
  sources: CitedSource[];
}

export interface CheckedClaim {
  line: number;
  text: string;
  urls: string[];
  verdict: Verdict;
  /** Whether a page that it cites is gone. */
  dead_link: boolean;
  reasons: string[];
  evidence: Evidence[];
}

/** The page's own words: `text` is its stored Markdown from `start` to `end`. */
export interface Evidence {
  source_id: string;
  start: number;
  end: number;
  text: string;
}

export interface CitedSource {
  url: string;
  status: SourceStatus;
  source_id: string | null;
  title: string | null;
  sha256: string | null;
  fetched_at: string | null;
  via: string | null;
  error: string | null;
  archive?: ArchiveRecord;
}

/** `FAIL (dead link)` where that is the cause; else the verdict itself. */
export function verdictLabel({ verdict, dead_link }: CheckedClaim): string {
  return verdict === "FAIL" && dead_link ? "FAIL (dead link)" : verdict;
}

/** `mixed, score 0.75 (8 of 10 cited claims judged, 80%)`. */
export function describeTrust(result: Verification): string {
  const { trust_verdict, trust_score, judged_share, claims, summary } = result;
  const score = trust_score === null ? "no score" : `score ${trust_score}`;
  const judged = `${claims.length - summary.unchecked} of ${claims.length} cited claims judged`;
  return `${trust_verdict}, ${score} (${judged}, ${Math.round(judged_share * 100)}%)`;
}

export function describeCounts({ summary }: Verification): string {
  const { pass, weak, fail, unchecked, uncited } = summary;
  return `${pass} PASS, ${weak} WEAK, ${fail} FAIL, ${unchecked} UNCHECKED; ${uncited} uncited`;
}
