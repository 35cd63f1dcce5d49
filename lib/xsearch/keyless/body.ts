import { escapeMarkdown, markdownLink } from "../../text/markdown_escape.ts";
import { printable } from "../../text/printable.ts";
import type { Finding } from "../backend.ts";
import { PAGES_PER_ITEM, type Reading } from "./library.ts";

/** Quotes under their links. Where too few pages could be read, labelled snippets stand in. */
export function toFinding(readings: readonly Reading[], searchNotes: readonly string[]): Finding {
  const read = readings.filter((reading) => "page" in reading);
  const unread = readings.filter((reading) => "problem" in reading);
  const standIns = unread.slice(0, PAGES_PER_ITEM - read.length);
  const entries = [
    ...read.map(({ hit, page, passages }) => ({
      url: page.url,
      title: page.title ?? hit.title,
      excerpt: passages[0],
      label: ["read", page.sourceId, (page.publishedAt ?? hit.publishedAt)?.slice(0, 10)],
      quotes: passages,
    })),
    ...standIns.map(({ hit }) => ({
      url: hit.url,
      title: hit.title,
      excerpt: hit.snippet || undefined,
      label: ["search snippet only, not confirmed on the page"],
      quotes: hit.snippet ? [escapeMarkdown(hit.snippet)] : [],
    })),
  ];
  const sections = entries.map(({ url, title, label, quotes }) =>
    [`${markdownLink(title, url)} (${label.filter(Boolean).join(", ")})`, ...quotes.map(blockQuote)]
      .join("\n\n")
  );
  return {
    body: sections.join("\n\n"),
    pages: entries,
    notes: [...searchNotes, ...unread.map(({ hit, problem }) => `${hit.url}: ${problem}`)],
  };
}

/** Every line is marked, so that a page cannot pass its words off as the item's own. */
function blockQuote(text: string): string {
  return printable(text).split("\n").map((line) => `> ${line}`.trimEnd()).join("\n");
}
