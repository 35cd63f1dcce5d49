import { join } from "node:path";
import { cacheRoots } from "../../host/cache.ts";
import {
  type CacheArea,
  type CacheFile,
  listCacheArea,
  trimCacheArea,
} from "../../host/cache_trim.ts";
import type { Context } from "../../host/context.ts";
import { fileFailure, listFolder, statIfExists, TEMP_PREFIX } from "../../host/files.ts";
import { ID_AREA } from "../../page/source_ids.ts";
import { LOCAL_AREA, pageArea, REDIRECT_AREA } from "../../page/store/store.ts";
import { REPLY_AREA } from "../../search/reply_cache.ts";
import { REST_AREA } from "../../search/rests.ts";

export interface Area extends CacheArea {
  readonly name: string;
  readonly holds: string;
  /** The names that dowse gives its files there. The cache may be in a folder that others use. */
  readonly ours: RegExp;
}

const BY_ID = /^src_[0-9a-f]{16}\.(?:page|json)$/;
const BY_HASH = /^(?:[0-9a-f]{16}){1,2}\.json$/;

export function cacheAreas(ctx: Context): Area[] {
  const area = (bounds: CacheArea, holds: string, ours: RegExp) => (
    { ...bounds, name: bounds.folder.split(".", 1)[0]!, holds, ours }
  );
  const unbounded = (folder: string) => ({ folder, maxBytes: Infinity });
  return [
    area(pageArea(ctx), "web pages", BY_ID),
    area(REDIRECT_AREA, "where addresses led", BY_ID),
    area(ID_AREA, "the URLs behind source ids", BY_ID),
    area(LOCAL_AREA, "text of local files and stdin", BY_ID),
    area(REPLY_AREA, "search replies", BY_HASH),
    area(REST_AREA, "sources that are resting", BY_HASH),
    area(unbounded("pace"), "each service's next turn", /^[\w.-]+\.v\d+$/),
    area(
      unbounded("index"),
      "indexes for local search",
      /^[\w-]+\.v\d+\.sqlite(?:-wal|-shm|-journal)?$/,
    ),
  ];
}

export function entriesOf(ctx: Context, area: Area): CacheFile[] {
  return listCacheArea(ctx, area).filter(({ name }) => area.ours.test(name));
}

/** Applies the area's own bounds, or a shorter life. Returns what was removed. */
export function pruneArea(ctx: Context, area: Area, olderThanMs = Infinity): CacheFile[] {
  const maxAgeMs = Math.min(area.maxAgeMs ?? Infinity, olderThanMs);
  const isShared = listCacheArea(ctx, area).some(({ name }) => !area.ours.test(name));
  const entries = entriesOf(ctx, area);
  const expired = entries.filter(({ modifiedAt }) => ctx.clock.now() - modifiedAt > maxAgeMs);
  for (const { path } of expired) remove(path);
  // The sweep for size and leftovers takes every file in the folder for one of its own.
  return isShared ? expired : [...expired, ...trimCacheArea(ctx, area)];
}

/** Removes the area's entries and bookkeeping. Returns the entries. */
export function clearArea(ctx: Context, area: Area): CacheFile[] {
  const entries = entriesOf(ctx, area);
  for (const { path } of entries) remove(path);
  for (const folder of cacheRoots(ctx).map((root) => join(root, area.folder))) {
    const leftovers = listFolder(folder)
      .filter(({ name }) => name === ".written" || name.startsWith(TEMP_PREFIX));
    for (const { name } of leftovers) remove(join(folder, name));
  }
  return entries;
}

function remove(path: string): void {
  try {
    Deno.removeSync(path);
  } catch (error) {
    if (statIfExists(path)) throw fileFailure("remove", path, error);
  }
}
