import { asString } from "../../text/json.ts";
import { type Element, parseHtml } from "../../text/markup.ts";
import { findAll } from "../../text/markup_query.ts";
import { toMarkdown } from "../html/markdown/mod.ts";

/**
 * A user's HTML as Markdown that cannot pass for another post: its headings become bold text.
 * `isClutter` names elements of the site's own to leave out.
 */
export function postFromHtml(
  html: unknown,
  base: URL,
  isClutter: (element: Element) => boolean = () => false,
): string {
  const root = parseHtml(asString(html) ?? "");
  for (const element of [root, ...findAll(root, () => true)]) {
    element.children = element.children.filter((child) =>
      typeof child === "string" || !(isClutter(child) || isHidden(child))
    );
    if (/^h[1-6]$/.test(element.tag)) embolden(element);
  }
  return toMarkdown(root, base);
}

function isHidden({ attrs }: Element): boolean {
  return "hidden" in attrs ||
    /display\s*:\s*none|visibility\s*:\s*hidden/i.test(attrs.style ?? "");
}

function embolden(heading: Element): void {
  const strong: Element = { tag: "strong", attrs: {}, children: heading.children, parent: heading };
  for (const child of strong.children) if (typeof child !== "string") child.parent = strong;
  heading.tag = "p";
  heading.children = [strong];
}
