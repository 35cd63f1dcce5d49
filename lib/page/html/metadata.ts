import type { Element } from "../../text/markup.ts";
import { find, lineText } from "../../text/markup_query.ts";
import type { Content } from "../content.ts";

/** Call it before scripts are pruned: JSON-LD lives in them. */
export function readMetadata(
  root: Element,
  _url?: URL,
): Pick<Content, "title" | "author" | "publishedAt"> {
  return { title: lineText(find(root, "title")) || undefined };
}
