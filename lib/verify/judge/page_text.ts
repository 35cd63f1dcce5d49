import type { Page } from "../../page/mod.ts";

/** What a claim may rest on, short of the page's menus and footers. */
export interface PageText {
  sourceId: string;
  /** The stored Markdown, which evidence points into. */
  markdown: string;
  /** Title, author, date and site. They bear on everything that the page says. */
  heading: string;
}

type Fields = Pick<Page, "sourceId" | "url" | "markdown" | "title" | "author" | "publishedAt">;

export function pageText(page: Fields): PageText {
  const { sourceId, url, markdown, title, author, publishedAt } = page;
  const site = new URL(url).hostname.replace(/^[\d.]+$|^\[.*/, "");
  const heading = [title, author, publishedAt?.slice(0, 10), site].filter(Boolean).join("\n\n");
  return { sourceId, markdown, heading };
}
