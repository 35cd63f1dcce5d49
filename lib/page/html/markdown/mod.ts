import { type Element, type Node, parseHtml } from "../../../text/markup.ts";
import { childElements } from "../../../text/markup_query.ts";
import { parseWebUrl } from "../../../text/url.ts";
import { Footnotes } from "./footnotes.ts";
import { Output } from "./output.ts";
import { ruleFor } from "./rules.ts";
import { lineBreak } from "./text_rules.ts";
import type { Writer } from "./writer.ts";

/** Any tree, pruned or whole, as Markdown. The page's own `<base href>` is honoured. */
export function toMarkdown(root: Element, baseUrl?: URL): string {
  const writer: Writer = {
    out: new Output(),
    baseUrl: declaredBase(root, baseUrl) ?? baseUrl,
    footnotes: new Footnotes(root),
    keepsNewlines: false,
    node: (node) => writeNode(writer, node),
    children(element) {
      for (const child of element.children) writeNode(writer, child);
    },
  };
  writer.node(root);
  return writer.out.finish();
}

/** A piece of HTML, such as a comment from an API, as Markdown. */
export function htmlToMarkdown(fragment: string, baseUrl?: URL): string {
  return toMarkdown(parseHtml(fragment), baseUrl);
}

function writeNode(writer: Writer, node: Node): void {
  if (typeof node === "string") return writeText(writer, node);
  const outerSetting = writer.keepsNewlines;
  writer.keepsNewlines ||= /white-space: ?pre/.test(node.attrs.style ?? "");
  const note = node.tag === "li" ? undefined : writer.footnotes.containerFor(node);
  if (note) writer.out.within(note, () => writer.children(node));
  else ruleFor(node)(writer, node);
  writer.keepsNewlines = outerSetting;
}

function writeText(writer: Writer, text: string): void {
  if (!writer.keepsNewlines) return writer.out.inline.add(text);
  for (const [index, line] of text.split("\n").entries()) {
    if (index > 0) lineBreak(writer);
    writer.out.inline.add(line);
  }
}

function declaredBase(root: Element, pageUrl: URL | undefined): URL | undefined {
  let top = root;
  while (top.parent) top = top.parent;
  const inHead = (parent: Element): Element[] =>
    childElements(parent).flatMap((child) =>
      /^(?:html|head)$/.test(child.tag) ? inHead(child) : child
    );
  const href = inHead(top).find(({ tag, attrs }) => tag === "base" && attrs.href)?.attrs.href;
  return href ? parseWebUrl(href, pageUrl) : undefined;
}
