import type { Context } from "../../host/context.ts";
import { Failure } from "../../host/errors.ts";
import type { Deadline } from "../../net/deadline.ts";
import { type Result, search } from "../../search/mod.ts";
import type { Backend } from "../backend.ts";
import { ownVariants } from "../variants.ts";
import { toFinding } from "./body.ts";
import { Library } from "./library.ts";
import { topicOf } from "./topic.ts";

const HITS_PER_SEARCH = 10;
/** Long enough to queue for an engine that is paced, behind the other runs of a round. */
const SEARCH_MS = 90_000;
/** The rest of the time is kept for reading pages. */
const SEARCH_SHARE = 0.7;
const TURN_MS = 2000;

/** Research without a model: search the web, read the best pages and quote them. */
export function keylessBackend(ctx: Context, query: string): Backend {
  const library = new Library(ctx);
  // Earlier items choose their pages and quotes first, so the query itself gets the best of both.
  const [toChoose, toQuote] = [inTurn(), inTurn()];
  return {
    plan: (count) => Promise.resolve(ownVariants(query, ctx.clock.now()).slice(0, count)),
    async research(question, deadline) {
      const { text } = question;
      const searching = toChoose(searchWeb(ctx, text, deadline), deadline);
      const reading = searching.then(({ results }) =>
        library.read(results, text, topicOf(text, query), deadline)
      );
      return toFinding(question, await toQuote(reading, deadline), (await searching).notes);
    },
  };
}

/** Hands results back in the order of the calls, unless an earlier one is slow. */
function inTurn() {
  let last: Promise<unknown> = Promise.resolve();
  return <T>(work: Promise<T>, deadline: Deadline): Promise<T> => {
    const previous = last;
    return last = work.finally(() => {
      const patience = deadline.within(Math.min(TURN_MS, deadline.remainingMs / 4));
      return patience.race(previous).catch(() => {});
    });
  };
}

async function searchWeb(
  ctx: Context,
  query: string,
  deadline: Deadline,
): Promise<{ results: readonly Result[]; notes: string[] }> {
  const { status, results, sources } = await search(
    ctx,
    { query, sources: ["web"], perSource: HITS_PER_SEARCH },
    deadline.within(Math.min(SEARCH_MS, deadline.remainingMs * SEARCH_SHARE)),
  );
  const failures = sources.flatMap(({ failures }) => failures);
  const notes = failures.map(({ message }) => message);
  const [first] = failures;
  if (status !== "unavailable" || !first) return { results, notes };
  deadline.signal.throwIfAborted();
  throw new Failure(first.kind, `The web search failed: ${notes.join("; ")}`, {
    fix: failures.find(({ fix }) => fix)?.fix,
  });
}
