import pLimit from "p-limit";
import type { Context } from "../host/context.ts";
import { Failure, toFailure, usageError } from "../host/errors.ts";
import { numberWithin } from "../host/numbers.ts";
import { Deadline } from "../net/deadline.ts";
import { checkQueryLength } from "../text/query_limit.ts";
import type { Backend } from "./backend.ts";
import { failedItem, foundItem, type Outcome } from "./item.ts";
import { modelBackend } from "./model/backend.ts";
import { loadOptions, type Options } from "./options.ts";
import { type Receipt, toReceipt } from "./receipt.ts";
import { type Report, toReport } from "./report.ts";
import { RunFolder } from "./run_folder.ts";

export interface RunRequest {
  readonly query: string;
  /** The number of sub-questions, as the user gave it. */
  readonly q?: string | number;
  readonly cancel?: AbortSignal;
  onProgress?(text: string): void;
}

export interface Run {
  readonly receipt: Receipt;
  readonly report: Report;
  /** Of the items that failed, in their order. */
  readonly failures: readonly Failure[];
}

const DEFAULT_Q = 5;
const IN_FLIGHT = 4;
/** A host that kills the command at the same timeout must still get the receipt. */
const RECEIPT_MARGIN_MS = 5000;

/** Researches a question. Failed items are part of the result: only bad input and files throw. */
export async function runXsearch(ctx: Context, request: RunRequest): Promise<Run> {
  const { query, cancel, onProgress } = request;
  if (!query.trim()) throw usageError("Cannot search: the query is empty");
  checkQueryLength(query);
  const options = loadOptions(ctx);
  const bounds = { min: 1, max: options.maxQ, whole: true };
  const count = numberWithin(request.q ?? Math.min(DEFAULT_Q, options.maxQ), "Q", bounds);
  const timeoutMs = options.timeoutSeconds * 1000;
  const from = ctx.clock.startedAt;
  const workMs = timeoutMs - Math.min(RECEIPT_MARGIN_MS, timeoutMs / 5);
  const deadline = Deadline.after(ctx.clock, workMs, { from, cancel });

  const warnings: string[] = [];
  const backend = await openBackend(ctx, options, (warning) => {
    if (!warnings.includes(warning)) warnings.push(warning);
  });
  const folder = RunFolder.create(ctx, options.artifactRoot);
  onProgress?.("Planning");
  const plan = count === 1 ? [query] : await backend.plan(query, count, deadline);

  let done = 0;
  const showCount = () => onProgress?.(`Searching: ${done} of ${count} done`);
  showCount();
  const outcomes = await pLimit(IN_FLIGHT).map(plan, async (subQuestion, at) => {
    const outcome = await research(backend, at + 1, subQuestion, deadline);
    folder.saveItem(outcome.item);
    done++;
    showCount();
    return outcome;
  });

  const finishedAt = ctx.clock.now();
  const { backend: name, model } = options;
  const facts = {
    query,
    backend: name,
    model,
    finishedAt,
    durationMs: finishedAt - from,
    warnings,
  };
  const report = toReport(outcomes, facts);
  return {
    receipt: toReceipt(folder, report, folder.close(report)),
    report,
    failures: outcomes.flatMap(({ failure }) => failure ?? []),
  };
}

async function openBackend(ctx: Context, options: Options, warn: (warning: string) => void) {
  if (options.endpoint) return modelBackend(ctx, options, options.endpoint, warn);
  return (await import("./keyless/backend.ts")).keylessBackend(ctx);
}

async function research(
  backend: Backend,
  index: number,
  subQuestion: string,
  deadline: Deadline,
): Promise<Outcome> {
  try {
    deadline.signal.throwIfAborted();
    return foundItem(index, subQuestion, await backend.research(subQuestion, deadline));
  } catch (error) {
    const failure = toFailure(error);
    if (failure.kind === "usage") throw failure;
    const fix = "Raise XSEARCH_TIMEOUT, or ask fewer sub-questions.";
    const timedOut = failure.kind === "timeout" && failure === deadline.signal.reason;
    const cause = timedOut ? new Failure("timeout", failure.message, { fix }) : failure;
    return failedItem(index, subQuestion, cause);
  }
}
