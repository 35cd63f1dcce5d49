import type { Page } from "../../page/mod.ts";

/** Everything on a page that a claim may rest on. */
export interface PageText {
  sourceId: string;
  /** The stored Markdown, which evidence points into. */
  markdown: string;
  /** Title, author, date and site. They bear on everything that the page says. */
  heading: string;
  /** The page's text outside its main content. */
  rest: string;
}

type Fields = Pick<Page, "sourceId" | "url" | "markdown" | "title" | "author" | "publishedAt">;

export function pageText(page: Fields, wholeMarkdown = ""): PageText {
  const { sourceId, url, markdown, title, author, publishedAt } = page;
  const site = new URL(url).hostname.replace(/^[\d.]+$|^\[.*/, "");
  const heading = [title, author, publishedAt?.slice(0, 10), site].filter(Boolean).join("\n\n");
  const known = new Set(wholeMarkdown && markdown.split("\n").map((line) => line.trim()));
  const rest = wholeMarkdown.split("\n").filter((line) => line.trim() && !known.has(line.trim()));
  return { sourceId, markdown, heading, rest: rest.join("\n\n") };
}
