// Which elements are hidden, and which of those a reader can open.
import type { Element } from "../../../text/markup.ts";
import { childElements, find } from "../../../text/markup_query.ts";
import { hidesElement, hidesText } from "./css.ts";
import type { HidingRules } from "./style_sheets.ts";

/** Class names that hide in every common framework, whose style sheet is not at hand. */
const HIDING_CLASS =
  /(?:^|\s)(?:hidden|d-none|is-hidden|sr-only|visually-?hidden|screen-reader-text)(?:\s|$)/;
const SHOWN_ON_WIDE_SCREENS =
  /:!?(?:block|flex|grid|inline|table|contents|not-sr-only)|\bd-(?:sm|md|lg|xl)-[^n]/;
const PANEL_NAME =
  /accordi[oa]n|collaps|expand|faq|answer|spoiler|tab-?(?:pane|content|item)|tabs?_+(?:panel|content)|tabbed|(?:read|show)-?more|toggle-content/i;
const POPUP_NAME =
  /menu|nav|modal|dialog|drawer|dropdown|popup|popover|tooltip|search|cookie|cart/i;
const DECORATION_NAME = /icon|sr-only|visually|reader|clone|duplicate/i;

export function isHidden(element: Element, rules: HidingRules): boolean {
  const { tag, attrs } = element;
  // Pages hide their body only until a script has run.
  if (tag === "html" || tag === "body") return false;
  if (attrs.hidden !== undefined || attrs["aria-hidden"] === "true") return true;
  if (tag === "dialog") return attrs.open === undefined;
  if (attrs.class && HIDING_CLASS.test(attrs.class) && !SHOWN_ON_WIDE_SCREENS.test(attrs.class)) {
    return true;
  }
  const declarations = rules.declarationsFor(element) + (attrs.style ?? "");
  if (!declarations || isFadedIn(element)) return false;
  return hidesElement(declarations) || (hidesText(declarations) && !find(element, isStyled));
}

function isStyled({ attrs }: Element): boolean {
  return attrs.class !== undefined || attrs.style !== undefined;
}

/** Webflow and the like mark what starts transparent and appears on scrolling. */
function isFadedIn({ attrs }: Element): boolean {
  return (attrs["data-w-id"] ?? attrs["data-aos"]) !== undefined && !attrs.style?.includes("none");
}

/** Formula renderers hide the MathML source and show glyphs, which make no sense as text. */
export function isFormulaSource(element: Element): boolean {
  return /math|mjx/i.test(element.attrs.class ?? element.tag) &&
    element.children.some((child) => typeof child !== "string" && child.tag === "math");
}

/** A tab, slide, answer or "read more" that a click would show. `previous` is its elder sibling. */
export function isFoldedPanel(
  element: Element,
  previous: Element | undefined,
  controlledIds: ReadonlySet<string>,
): boolean {
  const { tag, attrs, parent } = element;
  if (attrs.role === "tabpanel" || attrs.hidden === "until-found") return true;
  const names = [tag, attrs.class, attrs.id, attrs.role, attrs["data-testid"]].join(" ");
  if (POPUP_NAME.test(names) || DECORATION_NAME.test(names)) return false;
  if (attrs.id !== undefined && controlledIds.has(attrs.id)) return true;
  if (attrs["aria-hidden"] && /slide|carousel/i.test(names)) return true;
  return PANEL_NAME.test(names) || attrs.itemprop === "acceptedAnswer" ||
    /accordion|faq/i.test(parent?.attrs.class ?? "") || isDisclosureButton(previous);
}

function isDisclosureButton(element: Element | undefined): boolean {
  const button = element && /^(?:h\d|dt)$/.test(element.tag) ? childElements(element)[0] : element;
  return button?.attrs["aria-expanded"] === "false" && !button.attrs["aria-haspopup"];
}
