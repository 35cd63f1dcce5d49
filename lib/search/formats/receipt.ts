import type { Outcome } from "../outcome.ts";
import type { SearchRun } from "../search.ts";

export const RECEIPT_SCHEMA = "supersearch.search.v1";

export interface Timing {
  readonly deadlineSeconds: number;
  readonly durationMs: number;
}

/** `supersearch.search.v1`. Its schema allows no further field. */
export function toReceipt(run: SearchRun, { deadlineSeconds, durationMs }: Timing) {
  return {
    schema_version: RECEIPT_SCHEMA,
    query: run.query,
    status: run.status,
    retrieved_at: new Date(run.retrievedAt).toISOString(),
    execution: {
      mode: run.serial ? "serial" : "parallel",
      deadline_seconds: deadlineSeconds,
      deadline_enforced: true,
      duration_ms: Math.max(0, Math.round(durationMs)),
      rerank_requested: false,
      llm_required: false,
    },
    cache: { policy: "source_default", ddgs_ttl_seconds: run.cacheSeconds, note: cacheNote(run) },
    sources: run.sources.map(sourceSummary),
    result_count: run.results.length,
    results: run.results.map(({ title, url, snippet, sources, score }, i) => (
      { rank: i + 1, title, url, snippet, sources, score }
    )),
  };
}

export function sourceSummary({ name, status, resultCount, diagnostics }: Outcome) {
  return { name, status, result_count: resultCount, diagnostics };
}

function cacheNote({ sources, cacheSeconds }: SearchRun): string {
  const reused = sources.flatMap(({ name, cachedAt }) =>
    cachedAt ? `${name} (stored ${new Date(cachedAt).toISOString()})` : []
  );
  if (reused.length) return `Served from the local cache: ${reused.join(", ")}.`;
  return cacheSeconds
    ? "Every reply is fresh. Good replies are cached locally for ddgs_ttl_seconds."
    : "Every reply is fresh: the cache was not read.";
}
