// The only file that knows the HTML and XML parser.
import { Parser } from "htmlparser2";

export interface Element {
  /** Lower case in HTML; as written, prefix included, in XML. The root is `#root`. */
  tag: string;
  attrs: Record<string, string>;
  children: Node[];
  parent?: Element;
}

/** Text is a plain string, with its entities decoded. */
export type Node = Element | string;

/** Deeper elements become siblings, as in browsers, so that code can walk a tree recursively. */
const MAX_DEPTH = 256;

export function parseHtml(html: string): Element {
  return parse(html, false);
}

export function parseXml(xml: string): Element {
  return parse(xml, true);
}

function parse(markup: string, xmlMode: boolean): Element {
  const root: Element = { tag: "#root", attrs: {}, children: [], parent: undefined };
  const open = [root];
  new Parser({
    onopentag(tag, attrs) {
      const parent = open[Math.min(open.length, MAX_DEPTH) - 1]!;
      const element: Element = { tag, attrs, children: [], parent };
      parent.children.push(element);
      open.push(element);
    },
    onclosetag() {
      open.pop();
    },
    ontext(text) {
      const { children } = open.at(-1)!;
      const last = children.length - 1;
      if (last >= 0 && typeof children[last] === "string") children[last] += text;
      else children.push(text);
    },
  }, { xmlMode }).end(markup);
  return root;
}
