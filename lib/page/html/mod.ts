import { parseHtml } from "../../text/markup.ts";
import { find } from "../../text/markup_query.ts";
import type { Content } from "../content.ts";
import { toMarkdown } from "./markdown/mod.ts";
import { readMetadata } from "./metadata.ts";

export interface ExtractOptions {
  /** Where the page came from, for making its links absolute. */
  url?: URL;
  /** All the visible text, not only the main content. */
  whole?: boolean;
}

/** The main content of a page as Markdown. Never throws: a useless page gets a status. */
export function extractHtml(html: string, { url, whole }: ExtractOptions = {}): Content {
  const root = parseHtml(html);
  const metadata = readMetadata(root, url);
  const main = whole ? undefined : find(root, "main") ?? find(root, "article");
  const markdown = toMarkdown(main ?? find(root, "body") ?? root, url);
  return { status: markdown ? "ok" : "thin", markdown, ...metadata, notes: [] };
}
