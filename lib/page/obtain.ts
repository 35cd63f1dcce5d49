import type { Context } from "../host/context.ts";
import type { Deadline } from "../net/deadline.ts";
import { requirePublic } from "../net/guard.ts";
import { sourceId } from "../text/url.ts";
import { download } from "./download.ts";
import { type Page, pageText, timestamp } from "./page.ts";
import { isPdf, parseDocument } from "./parse.ts";
import type { Entry } from "./store/entry.ts";
import type { ViaRoute } from "./via/mod.ts";

export interface PageRequest {
  url: URL;
  unguarded: boolean;
  via: readonly ViaRoute[];
  whole: boolean;
  html: boolean;
}

export async function obtain(
  ctx: Context,
  request: PageRequest,
  stale: Entry | undefined,
  deadline: Deadline,
): Promise<Entry> {
  const { url, unguarded, html } = request;
  const checkUrl = (hop: URL) => unguarded ? Promise.resolve() : requirePublic(ctx, hop);
  const stored = stale && { ...stale.provenance, url: stale.page.url };
  const found = await download(ctx, url, { checkUrl, html, stored }, deadline);
  if (found === "unchanged") return stale!;
  const { bytes, contentType, etag, lastModified } = found;
  const content = await parseDocument(bytes, { contentType, url: found.url }, deadline);
  const page: Page = {
    ...await pageText(content),
    sourceId: await sourceId(found.url.href),
    url: found.url.href,
    via: "direct",
    cached: false,
    fetchedAt: timestamp(ctx),
  };
  return {
    page,
    provenance: { unguarded, substitute: false, contentType, etag, lastModified },
    body: isPdf(bytes) ? undefined : bytes,
  };
}
