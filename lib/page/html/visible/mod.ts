// Reduces a page to what a person could read in it.
import type { Element, Node } from "../../../text/markup.ts";
import { find, rawText } from "../../../text/markup_query.ts";
import { OPAQUE_TAGS, textSize } from "../text_size.ts";
import { HidingRules } from "./css.ts";
import { isFoldedPanel, isFormulaSource, isHidden } from "./hidden.ts";
import { placeStreamedParts, STREAM_ID } from "./streamed.ts";

/** Less hidden text than this is an icon's label, not worth a note. */
const NOTEWORTHY_SIZE = 40;
/** With less visible text than this, a page is looked through for content it has not shown yet. */
const NEARLY_EMPTY = 500;

const NEVER_SHOWN = new Set(
  "script style title template iframe noembed noframes datalist select meta link".split(" "),
);

/** What was taken out of the tree, for those who need to look at it still. */
export interface Unseen {
  notes: string[];
  scripts: Element[];
  metas: Element[];
  noscriptText: string;
}

interface Survey {
  rules: HidingRules;
  controlledIds: Set<string>;
  streamed: Element[];
  scripts: Element[];
  metas: Element[];
}

/** An element taken out, and the empty one that keeps its place in case it is wanted back. */
interface SetAside {
  element: Element;
  children: Node[];
  size: number;
}

/** Removes hidden text from the tree, but keeps what a click or a script would bring into view. */
export function keepVisible(root: Element): Unseen {
  const { rules, controlledIds, streamed, scripts, metas } = survey(root);
  placeStreamedParts(streamed);
  const hidden: SetAside[] = [];
  const noscripts: SetAside[] = [];
  let unfolded = 0;

  /** Returns the size of the text that is left. */
  const sweep = (parent: Element): number => {
    let size = 0;
    let kept = 0;
    for (const child of parent.children) {
      if (typeof child === "string") size += textSize(child);
      else if (isNeverShown(child)) continue;
      else {
        const inside = OPAQUE_TAGS.has(child.tag) ? 0 : sweep(child);
        if (child.tag === "noscript") noscripts.push(setAside(child, inside));
        else if (!isHidden(child, rules) || isFormulaSource(child)) size += inside;
        else if (inside > 0 && isFoldedPanel(child, controlledIds)) {
          size += inside;
          unfolded += inside;
        } else if (inside === 0) continue;
        else hidden.push(setAside(child, inside));
      }
      parent.children[kept++] = child;
    }
    if (kept < parent.children.length) parent.children.length = kept;
    return size;
  };

  let visible = sweep(root);
  const notes: string[] = [];
  const restore = (part: SetAside, note: string) => {
    Object.assign(part.element, { tag: "div", children: part.children });
    visible += part.size;
    part.size = 0;
    notes.push(note);
  };
  const noscriptText = noscripts.flatMap((part) => part.children.map(rawText)).join(" ");
  const fallback = largest(noscripts);
  if (fallback && fallback.size > Math.max(2 * visible, NEARLY_EMPTY / 2)) {
    restore(fallback, "Read from the page's version for browsers without JavaScript.");
  }
  const veiled = largest(hidden);
  if (veiled && visible < NEARLY_EMPTY && isWholePage(veiled, visible)) {
    restore(veiled, "The page hides its content until a script runs; it was read anyway.");
  }
  if (unfolded >= NOTEWORTHY_SIZE) {
    notes.push("Text in closed tabs or panels was read as if they were open.");
  }
  if (hidden.some(({ size }) => size >= NOTEWORTHY_SIZE)) {
    notes.push("Text that the page hides from its readers was left out.");
  }
  return { notes, scripts, metas, noscriptText };
}

function survey(root: Element): Survey {
  const found: Survey = {
    rules: new HidingRules(),
    controlledIds: new Set(),
    streamed: [],
    scripts: [],
    metas: [],
  };
  const visit = (element: Element) => {
    const { tag, attrs } = element;
    if (tag === "script") found.scripts.push(element);
    else if (tag === "meta") found.metas.push(element);
    else if (tag === "style" && appliesOnScreen(element)) found.rules.add(rawText(element));
    for (const id of attrs["aria-controls"]?.split(" ") ?? []) found.controlledIds.add(id);
    if (attrs.id?.[1] === ":" && STREAM_ID.test(attrs.id)) found.streamed.push(element);
    for (const child of element.children) if (typeof child !== "string") visit(child);
  };
  visit(root);
  return found;
}

function appliesOnScreen({ attrs, parent }: Element): boolean {
  return parent?.tag !== "noscript" && /^(?:all|screen|)$/.test(attrs.media ?? "");
}

function isNeverShown({ tag, attrs }: Element): boolean {
  return NEVER_SHOWN.has(tag) && !(tag === "script" && attrs.type?.startsWith("math/"));
}

function setAside(element: Element, size: number): SetAside {
  const { children } = element;
  element.children = [];
  return { element, children, size };
}

function largest(parts: SetAside[]): SetAside | undefined {
  return parts.reduce<SetAside | undefined>((a, b) => a && a.size >= b.size ? a : b, undefined);
}

/** A wrapper around the page, hidden while it loads or while a dialog is open. */
function isWholePage({ element, children, size }: SetAside, visible: number): boolean {
  const isLandmark = ({ tag }: Element) => tag === "main" || tag === "h1" || tag === "article";
  return size > Math.max(NEARLY_EMPTY, 4 * visible) &&
    (isLandmark(element) || find({ ...element, children }, isLandmark) !== undefined);
}
