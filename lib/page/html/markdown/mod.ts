import { codeFence, escapeMarkdown } from "../../../text/markdown_escape.ts";
import { type Element, type Node, parseHtml } from "../../../text/markup.ts";
import { rawText } from "../../../text/markup_query.ts";
import { oneLine } from "../../../text/printable.ts";

const BLOCK = /^(?:p|div|li|tr|td|th|br|blockquote|section|article|dt|dd|h[1-6])$/;

/** Any tree, pruned or whole, as Markdown. */
export function toMarkdown(root: Element, _baseUrl?: URL): string {
  const blocks: string[] = [];
  let line = "";
  const flush = (marker = "") => {
    if (line.trim()) blocks.push(marker + escapeMarkdown(oneLine(line)));
    line = "";
  };
  const visit = (node: Node): void => {
    if (typeof node === "string") return void (line += node);
    if (/^(?:script|style|title|svg|template)$/.test(node.tag)) return;
    if (node.tag === "pre" || BLOCK.test(node.tag)) flush();
    if (node.tag === "pre") return void blocks.push(codeFence(rawText(node)));
    node.children.forEach(visit);
    if (BLOCK.test(node.tag)) flush(node.tag[0] === "h" ? `${"#".repeat(+node.tag[1]!)} ` : "");
  };
  visit(root);
  flush();
  return blocks.join("\n\n");
}

/** A piece of HTML, such as a comment from an API, as Markdown. */
export function htmlToMarkdown(fragment: string, baseUrl?: URL): string {
  return toMarkdown(parseHtml(fragment), baseUrl);
}
