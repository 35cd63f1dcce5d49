import { linkTarget } from "../../text/markdown_escape.ts";
import { printable } from "../../text/printable.ts";
import { parseUrl } from "../../text/url.ts";
import { toMarkdown } from "../html/markdown/mod.ts";
import { withoutTagCharacters } from "../../text/smuggled.ts";
import { visibleFragment } from "./fragment.ts";
import { rewriteBlocks } from "./markdown_blocks.ts";

export interface CleanOptions {
  /** For making links absolute. */
  base: URL;
  /** The path that a link's leading slash stands for, if not the site's root. */
  root?: string;
  /** Whether HTML in the text is markup, as on GitHub, and not words to be shown. */
  html: boolean;
}

/** Parsing more could outlast the deadline. Unparsed, a fence is still skipped, as a code span. */
const LONGEST_PARSED = 500_000;

/** A link definition, with its title however many lines that takes. */
const DEFINITION =
  /^([ >]{0,40}\[((?:[^[\]\\]|\\.){1,999})\]:\s{0,80})(\S+).*(?:\n(?![ >]{0,40}\[).+)*/gm;
const LABEL = /\[([^[\]]{1,999})\](?!:)/g;
const INLINE = new RegExp(
  [
    /\\[^]|`+|<!--/,
    /!\[(?<alt>(?:[^[\]\\]|\\.){0,1000})\]\(<?(?:data:[^()]*|Base64-Image-Removed>)\)/,
    /(?<=\]\()(?![a-z][a-z\d+.-]{0,30}:)(?<target>[^\s()<>\\]{1,2000})(?=[ )])/,
    /(?<=\bsrc=["'])data:[^"']*/,
  ].map(({ source }) => source).join("|"),
  "gi",
);

/**
 * Markdown written by others, without what a browser would not show (comments, unused link
 * definitions), without inlined image data, and with absolute links. Code is left untouched.
 */
export function cleanMarkdown(markdown: string, options: CleanOptions): string {
  const text = withoutTagCharacters(printable(markdown.replace(/\r\n?/g, "\n")));
  if (text.length > LONGEST_PARSED) return cleanInline(text, options).trimEnd();
  const labels = new Set(Array.from(text.matchAll(LABEL), ([, label]) => labelKey(label!)));
  return rewriteBlocks(text, options, (source, block) => {
    if (!block) return cleanDefinitions(source, labels, options);
    if (block.kind === "code" || block.kind === "fence") return source;
    if (block.kind !== "html") return cleanInline(source, options);
    if (!block.nested) return toMarkdown(visibleFragment(source), options.base);
    // As in a browser, a comment that is never closed hides the rest.
    return cleanInline(source.replace(/<!--[^]*?(?:-->|$)/g, ""), options);
  }).replace(/^\s*\n/, "").trimEnd();
}

/** A definition that no link uses, such as `[//]: # (text)`, is Markdown's way to hide text. */
function cleanDefinitions(source: string, labels: Set<string>, options: CleanOptions): string {
  return source.replace(DEFINITION, (whole, head: string, label: string, target: string) => {
    if (label.startsWith("^")) return whole;
    const isNumberedSource = /^\d+$/.test(label) && /^https?:/.test(target);
    if (!labels.has(labelKey(label)) && !isNumberedSource) return "";
    return head + (/^<?data:/i.test(target) ? "<>" : absolute(target, options));
  });
}

function labelKey(label: string): string {
  return label.trim().replace(/\s+/g, " ").toLowerCase();
}

function cleanInline(source: string, options: CleanOptions): string {
  const pattern = new RegExp(INLINE);
  const closers = new Closers(source);
  let [cleaned, copied] = ["", 0];
  for (let match; (match = pattern.exec(source));) {
    const [found] = match;
    if (found[0] === "\\") continue;
    if (found[0] === "`" || found === "<!--") {
      const end = closers.endOf(found, pattern.lastIndex);
      if (end === undefined) continue;
      pattern.lastIndex = end;
      if (found[0] === "`") continue;
    }
    const { alt, target } = match.groups!;
    cleaned += source.slice(copied, match.index) + (target ? absolute(target, options) : alt ?? "");
    copied = pattern.lastIndex;
  }
  return cleaned + source.slice(copied);
}

function absolute(target: string, { base, root = "" }: CleanOptions): string {
  if (/^(?:<|[a-z][a-z\d+.-]*:)/i.test(target)) return target;
  const url = parseUrl(/^\/(?!\/)/.test(target) ? root + target : target, base);
  return url ? linkTarget(url.href) : target;
}

/** Where code spans and comments end. One pass serves every question, asked left to right. */
class Closers {
  #starts = new Map<string, number[]>();

  constructor(source: string) {
    for (const { 0: closer, index } of [...source.matchAll(/`+|-->/g)].reverse()) {
      if (!this.#starts.has(closer)) this.#starts.set(closer, []);
      this.#starts.get(closer)!.push(index);
    }
  }

  endOf(opener: string, from: number): number | undefined {
    const closer = opener === "<!--" ? "-->" : opener;
    const starts = this.#starts.get(closer) ?? [];
    while (starts.length && starts.at(-1)! < from) starts.pop();
    return starts.length ? starts.at(-1)! + closer.length : undefined;
  }
}
