import type { Context } from "../host/context.ts";
import { Failure } from "../host/errors.ts";
import { sha256 } from "../text/hash.ts";
import type { Content } from "./content.ts";

/** A page that was read. One that could not be read is a Failure, never a Page. */
export interface Page {
  /** The id of `url`. */
  sourceId: string;
  /** After redirects. */
  url: string;
  title?: string;
  author?: string;
  publishedAt?: string;
  status: "ok" | "thin";
  markdown: string;
  notes: string[];
  /** When the text was fetched, or last confirmed by its server. ISO, in UTC. */
  fetchedAt: string;
  /** Whether the text came from the store. */
  cached: boolean;
  /** Of `markdown`, as UTF-8. */
  sha256: string;
  /** `direct`, `file`, `stdin`, or the name of a site's reader or of a `--via` route. */
  via: string;
}

/** The part of a Page that its content alone decides. */
export type PageText = Omit<Page, "sourceId" | "url" | "fetchedAt" | "cached" | "via">;

/** Throws a Failure for a challenge page or an empty shell. */
export async function pageText(content: Content): Promise<PageText> {
  const { status, title, author, publishedAt, notes } = content;
  if (status !== "ok" && status !== "thin") throw unreadable(content);
  // Half a surrogate pair would not survive the store, and the hash would then differ.
  const markdown = content.markdown.toWellFormed();
  return { title, author, publishedAt, status, markdown, notes, sha256: await sha256(markdown) };
}

/** The Failure for content whose status is `blocked` or `needs_javascript`. */
export function unreadable({ status, notes }: Content): Failure {
  const reason = notes.length
    ? ` (${notes.map((note) => note.replace(/\.$/, "")).join("; ")})`
    : "";
  return status === "needs_javascript"
    ? new Failure("needs_javascript", `The page needs JavaScript to show its text${reason}`)
    : new Failure("blocked", `The site blocked the request${reason}`);
}

/** Now, as `fetchedAt` spells it. */
export function timestamp(ctx: Context): string {
  return new Date(ctx.clock.now()).toISOString();
}
