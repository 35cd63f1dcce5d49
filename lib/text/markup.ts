// The only file that knows the HTML and XML tokenizer. The library's own tree builder takes
// quadratic time on deep nesting, so markup_tree.ts stands in for it.
import { Tokenizer } from "htmlparser2";
import { TreeBuilder } from "./markup_tree.ts";

export interface Element {
  /** Lower case in HTML; as written, prefix included, in XML. The root is `#root`. */
  tag: string;
  attrs: Record<string, string>;
  children: Node[];
  parent?: Element;
}

/** Text is a plain string, with its entities decoded. */
export type Node = Element | string;

/** Never throws. The tree is at most 256 elements deep, so code can walk it recursively. */
export function parseHtml(html: string): Element {
  return parse(html, false);
}

export function parseXml(xml: string): Element {
  return parse(xml, true);
}

function parse(markup: string, xmlMode: boolean): Element {
  const tree = new TreeBuilder(xmlMode);
  // In XHTML `<script/>` is complete; in HTML it would swallow the rest of the page.
  const recognizeSelfClosing = xmlMode || markup.startsWith("<?xml");
  const nameAt = (start: number, end: number) =>
    xmlMode ? markup.slice(start, end) : markup.slice(start, end).toLowerCase();
  const ignore = () => {};
  let tag = "";
  let attrs: Element["attrs"] = {};
  let name = "";
  let value = "";

  const tokenizer = new Tokenizer({ xmlMode, recognizeSelfClosing }, {
    onopentagname(start, end) {
      tag = nameAt(start, end);
      attrs = {};
    },
    onattribname: (start, end) => name = nameAt(start, end),
    onattribdata: (start, end) => value += markup.slice(start, end),
    onattribentity: (codePoint) => value += String.fromCodePoint(codePoint),
    onattribend() {
      attrs[name] ??= value;
      value = "";
    },
    onopentagend: () => tree.open(tag, attrs),
    onselfclosingtag() {
      tree.open(tag, attrs);
      if (recognizeSelfClosing || tree.isForeign()) tree.closeIfCurrent(tag);
    },
    onclosetag: (start, end) => tree.close(nameAt(start, end)),
    ontext: (start, end) => tree.text(markup.slice(start, end)),
    ontextentity: (codePoint) => tree.text(String.fromCodePoint(codePoint)),
    oncdata(start, end, endOffset) {
      if (xmlMode || tree.isForeign()) tree.text(markup.slice(start, end - endOffset));
    },
    isInForeignContext: () => tree.isForeign(),
    oncomment: ignore,
    ondeclaration: ignore,
    onprocessinginstruction: ignore,
    onend: ignore,
  });
  tokenizer.write(markup);
  tokenizer.end();
  return tree.root;
}
