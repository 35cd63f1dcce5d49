import type { Report } from "./report.ts";
import type { RunFolder } from "./run_folder.ts";

export type Receipt = ReturnType<typeof toReceipt>;

/** All that a caller sees at first, so it holds paths and counts and none of the findings. */
export function toReceipt(folder: RunFolder, { structured, metadata }: Report, bytes: number) {
  return {
    schema: "xsearch.run.v1",
    run_id: folder.runId,
    manifest_path: folder.manifestPath,
    report_path: folder.reportPath,
    item_count: structured.items.length,
    source_count: structured.deduped_urls.length,
    duration_ms: metadata.duration_ms,
    info_status_counts: structured.info_status_counts,
    full_report_bytes: bytes,
    next_action: nextAction(metadata.success_count, structured.deduped_urls.length),
  };
}

function nextAction(successes: number, sources: number): string {
  if (!successes) return "Every item failed; each item's body gives the cause. Cite nothing.";
  const read = "Open manifest_path, and from there only the items that you need.";
  return sources ? read : `No item names a source, so nothing here is evidence. ${read}`;
}
