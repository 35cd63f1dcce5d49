import type { Element, Node } from "../../../text/markup.ts";
import { OPAQUE_TAGS } from "../text_size.ts";
import { isFoldedPanel, isFormulaSource, isHidden } from "./hidden.ts";
import type { HidingRules } from "./style_sheets.ts";

const NEVER_SHOWN = new Set(
  "script style title template iframe noembed noframes datalist select meta link".split(" "),
);

/** An element that was emptied, and what it held, in case that is wanted back. */
export interface SetAside {
  element: Element;
  children: Node[];
  chars: number;
}

/** One pass over a tree that takes out everything unseen and counts characters as it goes. */
export class Sweep {
  readonly hidden: SetAside[] = [];
  readonly noscripts: SetAside[] = [];
  readonly visible: number;
  /** The part of `visible` that is in closed panels. */
  unfolded = 0;

  constructor(
    root: Element,
    private readonly rules: HidingRules,
    private readonly controlledIds: ReadonlySet<string>,
    private readonly isUnwanted?: (element: Element) => boolean,
  ) {
    this.visible = this.#sweepChildren(root);
  }

  #sweepChildren({ children }: Element): number {
    let chars = 0;
    let kept = 0;
    let previous: Element | undefined;
    for (const child of children) {
      const left = typeof child === "string" ? child.trim().length : this.#sweep(child, previous);
      if (left === undefined) continue;
      if (typeof child !== "string") previous = child;
      chars += left;
      children[kept++] = child;
    }
    if (kept < children.length) children.length = kept;
    return chars;
  }

  /** The characters left in an element, or undefined if it is to be removed. */
  #sweep(element: Element, previous: Element | undefined): number | undefined {
    const { tag } = element;
    if (NEVER_SHOWN.has(tag) && !isTex(element)) return undefined;
    if (element.children.length === 0 && tag !== "img") return 0;
    if (this.isUnwanted?.(element)) return undefined;
    const chars = OPAQUE_TAGS.has(tag) ? 0 : this.#sweepChildren(element);
    if (tag === "noscript") return setAside(element, chars, this.noscripts);
    if (!isHidden(element, this.rules) || isFormulaSource(element)) return chars;
    if (chars === 0) return undefined;
    if (!isFoldedPanel(element, previous, this.controlledIds)) {
      return setAside(element, chars, this.hidden);
    }
    this.unfolded += chars;
    return chars;
  }
}

function setAside(element: Element, chars: number, pile: SetAside[]): 0 {
  pile.push({ element, children: element.children, chars });
  element.children = [];
  return 0;
}

function isTex({ tag, attrs }: Element): boolean {
  return tag === "script" && attrs.type?.startsWith("math/tex") === true;
}
