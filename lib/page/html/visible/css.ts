// Just enough CSS to tell that an element cannot be seen.
import type { Element } from "../../../text/markup.ts";

const MAY_HIDE = /none|hidden|collapse|transparent|clip|:\s*[-0.]|:\s*1px|background/i;
const HIDES = /display\s*:\s*none|visibility\s*:\s*hidden|-\d{4}|font-size\s*:\s*0|clip\s*:/i;
const SHOWS = /display\s*:\s*[^n\s]|visibility\s*:\s*vis/i;
const SIMPLE_SELECTOR = /^[a-z\d]*[.#][\w-]+$/i;
const MAX_RULE_CHARS = 2000;

/** Whether declarations, as in a `style` attribute, put an element out of sight. */
export function hidesElement(declarations: string): boolean {
  if (!MAY_HIDE.test(declarations)) return false;
  const style = parseDeclarations(declarations);
  const is = (name: string, ...values: string[]) => values.includes(style.get(name) ?? "");
  const size = (name: string) => parseFloat(style.get(name) ?? "");
  const isTiny = (name: string) => size(name) === 0 || is(name, "1px");
  // Scripts fade such elements in as the reader scrolls.
  const isAnimated = /transform|transition|animation|will-change/.test(declarations);
  // Padding gives a box of no height the shape of a picture or video.
  const isClipped = is("overflow", "hidden", "clip") &&
    !/padding-(?:bottom|top)/.test(declarations);
  return is("display", "none") || is("visibility", "hidden", "collapse") ||
    (size("opacity") === 0 && !isAnimated) ||
    (isClipped && ["height", "width", "max-height", "max-width"].some(isTiny)) ||
    (size("height") === 0 && size("width") === 0) ||
    size("text-indent") <= -999 || size("margin-left") <= -999 ||
    (is("position", "absolute", "fixed", "relative") &&
      ["left", "top", "right"].some((side) => size(side) <= -999)) ||
    /^rect\((?:[01](?:px)?[ ,]*){4}\)/.test(style.get("clip") ?? "") ||
    is("clip-path", "inset(50%)", "inset(100%)") || is("transform", "scale(0)");
}

/** Whether declarations make text unreadable. Unlike the above, a child can undo this. */
export function hidesText(declarations: string): boolean {
  if (!MAY_HIDE.test(declarations)) return false;
  const style = parseDeclarations(declarations);
  const fontSize = style.get("font-size") ?? "";
  const colour = style.get("color");
  const background = style.get("background-color") ?? style.get("background");
  return parseFloat(fontSize) === 0 || fontSize === "1px" ||
    (colour === "transparent" && !declarations.includes("background")) ||
    (colour !== undefined && colour === background && !/inherit|initial|unset/.test(colour));
}

function parseDeclarations(declarations: string): Map<string, string> {
  const style = new Map<string, string>();
  for (const declaration of declarations.toLowerCase().split(";")) {
    const [name, value] = declaration.split(":");
    if (value) style.set(name!.trim(), value.split("!")[0]!.trim());
  }
  return style;
}

/** The rules of a page's own style sheets that hide `.class`, `#id` or `tag.class` outright. */
export class HidingRules {
  readonly #hiding = new Map<string, string>();
  /** Selectors of rules that display something: what they name may be visible after all. */
  readonly #showing: string[] = [];
  #shownNames?: Set<string>;

  add(sheet: string): void {
    forEachRule(withoutComments(sheet), (selectors, declarations, isConditional) => {
      if (!isConditional && HIDES.test(declarations)) this.#addHiding(selectors, declarations);
      if (SHOWS.test(declarations) && !hidesOutright(declarations)) this.#showing.push(selectors);
    });
  }

  /** The declarations that may hide an element, or an empty string. */
  declarationsFor({ tag, attrs }: Element): string {
    if (this.#hiding.size === 0) return "";
    let found = attrs.id ? this.#lookUp(tag, `#${attrs.id}`) : "";
    for (const name of attrs.class?.split(/\s+/) ?? []) found += this.#lookUp(tag, `.${name}`);
    return found;
  }

  #addHiding(selectors: string, declarations: string): void {
    for (const selector of selectors.split(",").map((selector) => selector.trim())) {
      if (SIMPLE_SELECTOR.test(selector)) this.#hiding.set(selector, `${declarations};`);
    }
  }

  #lookUp(tag: string, name: string): string {
    const declarations = this.#hiding.get(name) ?? this.#hiding.get(tag + name);
    if (!declarations) return "";
    this.#shownNames ??= new Set(this.#showing.join().split(",").flatMap(subjectNames));
    return this.#shownNames.has(name) ? "" : declarations;
  }
}

function hidesOutright(declarations: string): boolean {
  return HIDES.test(declarations) && hidesElement(declarations);
}

/** The classes and id of the element that a selector styles. */
function subjectNames(selector: string): string[] {
  return selector.trim().split(/[\s>+~]/).at(-1)!.match(/[.#][\w-]+/g) ?? [];
}

function withoutComments(sheet: string): string {
  return sheet.replace(/\/\*[^]*?(?:\*\/|$)/g, "");
}

/** Visits each innermost rule. One inside `@media` or the like is conditional. */
function forEachRule(
  sheet: string,
  visit: (selectors: string, declarations: string, isConditional: boolean) => void,
): void {
  let depth = 0;
  let start = 0;
  let selectors: string | undefined;
  for (const { 0: brace, index } of sheet.matchAll(/[{}]/g)) {
    const text = sheet.slice(start, Math.min(index, start + MAX_RULE_CHARS));
    start = index + 1;
    if (brace === "{") {
      selectors = text.slice(text.lastIndexOf(";") + 1);
      depth++;
    } else {
      if (selectors !== undefined) visit(selectors, text, depth > 1);
      selectors = undefined;
      depth = Math.max(0, depth - 1);
    }
  }
}
