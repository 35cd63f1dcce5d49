import type { Context } from "../../host/context.ts";
import { Failure } from "../../host/errors.ts";
import type { Deadline } from "../../net/deadline.ts";
import { type Result, search } from "../../search/mod.ts";
import type { Backend } from "../backend.ts";
import { ownVariants } from "../variants.ts";
import { toFinding } from "./body.ts";
import { Library } from "./library.ts";

const HITS_PER_SEARCH = 10;
/** Long enough to queue for an engine that is paced, behind the other runs of a round. */
const SEARCH_MS = 90_000;
/** The rest of the time is kept for reading pages. */
const SEARCH_SHARE = 0.7;

/** Research without a model: search the web, read the best pages and quote them. */
export function keylessBackend(ctx: Context): Backend {
  const library = new Library(ctx);
  return {
    plan: (query, count) => Promise.resolve(ownVariants(query, ctx.clock.now()).slice(0, count)),
    async research(subQuestion, deadline) {
      const { results, notes } = await searchWeb(ctx, subQuestion, deadline);
      return toFinding(await library.read(results, subQuestion, deadline), notes);
    },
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
