import type { Element } from "../../../text/markup.ts";
import { rawText } from "../../../text/markup_query.ts";
import { oneLine } from "../../../text/printable.ts";
import { type LinkedData, readLinkedData } from "./linked_data.ts";

/** Everything on a page that may give its title, author or date, found in one walk. */
export interface Clues {
  /** The contents of `<meta>` elements, by lower-case name or property. */
  meta: Map<string, string[]>;
  linkedData: LinkedData;
  title?: Element;
  headings: Element[];
  /** Microdata and `rel="author"` links outside comments and reviews. */
  authors: Element[];
  publishedDates: Element[];
  times: Element[];
}

const BY_SOMEONE_ELSE = /schema\.org\/(?:Review|UserComments|Comment|Answer)/;
const ASIDE_TAG = /^(?:aside|nav)$/;

export function gatherClues(root: Element): Clues {
  const clues: Omit<Clues, "linkedData"> = {
    meta: new Map(),
    headings: [],
    authors: [],
    publishedDates: [],
    times: [],
  };
  const scripts: string[] = [];
  const visit = (element: Element, isAside: boolean): void => {
    const { tag, attrs } = element;
    if (tag === "svg" || tag === "template") return;
    if (tag === "meta") addMeta(clues.meta, element);
    else if (tag === "title") clues.title ??= element;
    else if (tag === "h1") clues.headings.push(element);
    else if (tag === "script" && attrs.type?.includes("ld+json")) scripts.push(rawText(element));
    isAside ||= ASIDE_TAG.test(tag) || attrs.id === "comments" ||
      attrs.itemtype !== undefined && BY_SOMEONE_ELSE.test(attrs.itemtype);
    if (!isAside) {
      if (tag === "time") clues.times.push(element);
      if (attrs.itemprop?.includes("datePublished")) clues.publishedDates.push(element);
      if (attrs.itemprop?.includes("author") || attrs.rel === "author") clues.authors.push(element);
    }
    for (const child of element.children) if (typeof child !== "string") visit(child, isAside);
  };
  visit(root, false);
  return { ...clues, linkedData: readLinkedData(scripts) };
}

/** The contents of these `<meta>` names, in the order of the names. */
export function metaValues({ meta }: Clues, ...names: string[]): string[] {
  return names.flatMap((name) => meta.get(name) ?? []).map(oneLine).filter(Boolean);
}

function addMeta(meta: Clues["meta"], { attrs }: Element): void {
  const name = (attrs.property ?? attrs.name)?.toLowerCase();
  if (!name || !attrs.content) return;
  if (!meta.has(name)) meta.set(name, []);
  meta.get(name)!.push(attrs.content);
}
