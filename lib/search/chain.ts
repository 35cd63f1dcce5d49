import type { Context } from "../host/context.ts";
import { Failure } from "../host/errors.ts";
import type { Deadline } from "../net/deadline.ts";
import { Failures, failuresOf, labelled } from "./fallback.ts";
import { rankHits } from "./rank.ts";
import { pageCoverage } from "./relevance.ts";
import type { Found, Query, Source } from "./source.ts";

/** An engine that has not answered in this time is slow, and the next one is started beside it. */
const SLOW_MS = 1500;
/** Once there are enough results, an engine is waited for until it has had this long. */
const PATIENCE_MS = 3000;
const ENOUGH_HITS = 3;

interface Attempt {
  readonly engine: Source;
  readonly startedAt: number;
  found?: Found;
  failures?: readonly Failure[];
}

/**
 * Runs steps of web engines in order. The engines of a step start together; the next step starts
 * when they have failed, found too little or are slow. Hits are merged in the order of the
 * steps, so the order never depends on who answered first.
 */
export async function runChain(
  ctx: Context,
  steps: readonly (readonly Source[])[],
  query: Query,
  deadline: Deadline,
): Promise<Found> {
  const stop = new AbortController();
  const shared = deadline.within(Infinity, stop.signal);
  // A short deadline must still leave time to get several steps down the chain.
  const slowMs = Math.min(SLOW_MS, deadline.remainingMs / 4);
  const attempts: Attempt[] = [];
  const running = new Map<Attempt, Promise<void>>();
  const waiting = [...steps];
  try {
    while (!deadline.signal.aborted) {
      const enough = hasEnough(ctx, attempts, query);
      const step = enough ? undefined : waiting[0];
      const newest = Math.max(...[...running.keys()].map(({ startedAt }) => startedAt));
      const waitMs = newest + (step ? slowMs : enough ? PATIENCE_MS : Infinity) - ctx.clock.now();
      if (step && !(waitMs > 0)) {
        for (const engine of waiting.shift()!) {
          const attempt = { engine, startedAt: ctx.clock.now() };
          attempts.push(attempt);
          running.set(
            attempt,
            run(ctx, attempt, query, shared).finally(() => running.delete(attempt)),
          );
        }
      } else if (!(waitMs > 0) || (enough && query.fast)) break;
      else await Promise.race([...running.values(), pause(ctx, waitMs, shared)]);
    }
    return conclude(ctx, attempts, query, deadline);
  } finally {
    stop.abort();
  }
}

async function run(ctx: Context, attempt: Attempt, query: Query, deadline: Deadline) {
  try {
    const found = await attempt.engine.search(ctx, query, deadline);
    if (attempt.engine.scraped && found.hits.length && !pageCoverage(query.text, found.hits)) {
      throw new Failure("off_topic", "Discarded a page of results that holds no word of the query");
    }
    attempt.found = found;
  } catch (error) {
    attempt.failures = failuresOf(error);
  }
}

function pause(ctx: Context, ms: number, deadline: Deadline): Promise<void> {
  return ctx.clock.sleep(Math.min(ms, deadline.remainingMs + 1), deadline.signal).catch(() => {});
}

function hasEnough(ctx: Context, attempts: readonly Attempt[], query: Query): boolean {
  const answered = attempts.filter(({ found }) => found);
  const urls = new Set(answered.flatMap(({ found }) => found!.hits.map(({ url }) => url)));
  return urls.size >= Math.min(query.count, ENOUGH_HITS) ||
    // The user chose this engine, so its results are not a reason to tell others the query.
    answered.some(({ engine, found }) => found!.hits.length && engine.isConfigured?.(ctx)) ||
    // Two engines agree that there is little to find.
    answered.filter(({ found }) => !found!.problems?.length).length >= 2;
}

function conclude(
  ctx: Context,
  attempts: readonly Attempt[],
  query: Query,
  deadline: Deadline,
): Found {
  const problems: Failure[] = [];
  const trail: string[] = [];
  const answered: { name: string; found: Found }[] = [];
  for (const { engine: { name }, found, failures, startedAt } of attempts) {
    if (found) {
      answered.push({ name, found });
      trail.push(`${name}: ${found.hits.length} results${found.cachedAt ? " (cached)" : ""}`);
    } else if (!failures && query.fast && !deadline.signal.aborted) {
      trail.push(`${name}: not waited for`);
      continue;
    }
    const faults = found ? found.problems ?? [] : failures ?? [late(ctx, startedAt, deadline)];
    problems.push(...faults.map((failure) => labelled(name, failure)));
  }
  if (!answered.length) {
    const [first = deadline.signal.reason, ...rest] = problems;
    throw new Failures([first, ...rest]);
  }
  const lists = answered.map(({ name, found }) => ({
    source: name,
    variant: query.text,
    hits: found.hits,
  }));
  const cachedAt = answered.flatMap(({ found }) => found.cachedAt ?? []);
  return {
    hits: rankHits(lists).slice(0, query.count),
    answers: answered.flatMap(({ found }) => found.answers ?? []),
    notes: answered.flatMap(({ name, found }) => found.notes?.map((n) => `${name}: ${n}`) ?? []),
    problems,
    trail,
    cachedAt: cachedAt.length ? Math.min(...cachedAt) : undefined,
  };
}

function late(ctx: Context, startedAt: number, deadline: Deadline): Failure {
  if (deadline.signal.aborted) return deadline.signal.reason;
  const seconds = ((ctx.clock.now() - startedAt) / 1000).toFixed(1);
  return new Failure("timeout", `No reply after ${seconds} s; the other engines had enough`);
}
