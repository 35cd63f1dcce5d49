import { z } from "zod";
import * as engine from "../../search/mod.ts";
import { flag, seconds, text, texts } from "../arguments.ts";
import { largestThatFits } from "../budget.ts";
import { deadlineOf, defineTool } from "../tool.ts";

const { perSource, limit, fetch } = engine.SEARCH_BOUNDS;

function wholeNumber({ min, max }: { min: number; max: number }) {
  return z.int().min(min).max(max).optional();
}

/** A receipt has no field for a notice, so it goes into each source's diagnostics. */
function withRemark(run: engine.SearchRun, remark: string | undefined): engine.SearchRun {
  if (!remark) return run;
  const sources = run.sources.map((s) => ({ ...s, diagnostics: [...s.diagnostics, remark] }));
  return { ...run, sources };
}

export const search = defineTool({
  name: "search",
  description:
    "Search many sources under one deadline. Gives ranked results with ids (src_…) for " +
    "extract and read, and names each source that failed. A snippet is not the page.",
  input: z.object({
    query: z.string(),
    sources: texts.describe(
      `Default web,hn,github,arxiv. Of: ${
        engine.SOURCES.map(({ name }) => name).join(" ")
      }. xai is billed`,
    ),
    route: z.enum(Object.keys(engine.ROUTES)).optional().describe("A set of sources instead"),
    count: wholeNumber(perSource).describe("Per source"),
    limit: wholeNumber(limit),
    expand: texts.describe("Other wordings to search too"),
    since: text.describe("YYYY-MM-DD, or 7d, 3m, 1y ago"),
    until: text,
    site: texts,
    exclude_site: texts,
    fetch: wholeNumber(fetch).describe("Read the top N pages and add previews"),
    deadline: seconds.describe("Seconds, default 8"),
    serial: flag,
    no_cache: flag,
    format: z.enum(["markdown", "json", "receipt"]).optional(),
  }),
  aliases: { source: "sources", max_per_source: "count", sites: "site" },
  async run(args, call) {
    const { ctx, report } = call;
    const isReceipt = args.format === "receipt";
    const request = {
      ...args,
      sources: args.sources?.flatMap((names) => names.split(",")),
      perSource: args.count ?? (isReceipt ? engine.RECEIPT_PER_SOURCE : undefined),
      limit: args.limit ?? (isReceipt ? undefined : engine.DEFAULT_LIMIT),
      sites: args.site,
      excludeSites: args.exclude_site,
      noCache: args.no_cache,
    };
    const deadlineSeconds = args.deadline ?? engine.defaultDeadlineSeconds(ctx);
    const startedAt = ctx.clock.now();
    const run = await engine.search(ctx, request, deadlineOf(call, deadlineSeconds), report);
    const timing = { deadlineSeconds, durationMs: run.retrievedAt - startedAt };

    const text = await largestThatFits(run.results.length, (count) => {
      const shown = { ...run, results: run.results.slice(0, count) };
      const omitted = run.results.length - count;
      const notice = omitted
        ? `${omitted} more results did not fit; for them, use less fetch, or fewer sources at a time.`
        : undefined;
      if (isReceipt) return JSON.stringify(engine.toReceipt(withRemark(shown, notice), timing));
      if (args.format === "json") return JSON.stringify({ ...engine.toSearchJson(shown), notice });
      const diagnosis = run.status === "unavailable" ? engine.diagnosis(run) : [];
      return [engine.toSearchMarkdown(shown), notice, ...diagnosis].filter(Boolean).join("\n");
    });
    return { text, isError: run.status === "unavailable" };
  },
});
