import { type Element, parseHtml } from "../../text/markup.ts";
import { findAll } from "../../text/markup_query.ts";
import { withoutTagCharacters } from "../../text/smuggled.ts";

/** A piece of outside HTML as a tree, without its hidden text and the elements that `isClutter` names. */
export function visibleFragment(html: string, isClutter?: (element: Element) => boolean): Element {
  const root = parseHtml(html);
  for (const element of [root, ...findAll(root, () => true)]) {
    element.children = element.children
      .filter((child) => typeof child === "string" || !(isHidden(child) || isClutter?.(child)))
      .map((child) => typeof child === "string" ? withoutTagCharacters(child) : child);
  }
  return root;
}

function isHidden({ attrs }: Element): boolean {
  return attrs.hidden !== undefined ||
    /display\s*:\s*none|visibility\s*:\s*hidden/i.test(attrs.style ?? "");
}
