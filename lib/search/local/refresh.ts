import type { Context } from "../../host/context.ts";
import { Failure, toFailure } from "../../host/errors.ts";
import type { Deadline } from "../../net/deadline.ts";
import type { Collection } from "./collections.ts";
import type { Change, TextIndex } from "./text_index.ts";

/** Small batches let other processes at the index, and let timers fire. */
const BATCH_CHARS = 500_000;
/** The rest of the time is for answering from what has been indexed. */
const INDEXING_SHARE = 0.8;

/** Brings the index up to date with the files. Returns why any of them are still missing from it. */
export async function refreshIndex(
  ctx: Context,
  index: TextIndex,
  collection: Collection,
  deadline: Deadline,
): Promise<Failure[]> {
  const stopAt = ctx.clock.now() + deadline.remainingMs * INDEXING_SHARE;
  const known = index.stamps();
  const stale = [...collection.stamps].filter(([id, stamp]) => known.get(id) !== stamp);
  const unreadable: Failure[] = [];
  let batch: Change[] = [...known.keys()].filter((id) => !collection.stamps.has(id))
    .map((id) => ({ id }));
  let chars = 0;
  let done = 0;
  for (const [id, stamp] of stale) {
    if (ctx.clock.now() > stopAt || deadline.signal.aborted) break;
    try {
      const document = await collection.read(id);
      batch.push({ id, now: document && { stamp, document } });
      chars += document?.text.length ?? 0;
    } catch (error) {
      batch.push({ id });
      unreadable.push(toFailure(error));
    }
    done++;
    if (chars < BATCH_CHARS) continue;
    index.apply(batch);
    [batch, chars] = [[], 0];
    await ctx.clock.sleep(0);
  }
  if (batch.length) index.apply(batch);

  const problems = unreadable.slice(0, 3);
  if (done < stale.length) {
    const message = `${stale.length - done} of ${collection.stamps.size} files are not indexed yet`;
    problems.push(new Failure("timeout", message, { fix: "Search again to continue." }));
  }
  return problems;
}
