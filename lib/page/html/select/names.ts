// What an element's tag, role, class and id say about its purpose.
import type { Element } from "../../../text/markup.ts";

/** Words by the purpose they suggest. One that ends in `*` also matches as a prefix. */
const WORDS = {
  main: "main primary maincontent",
  article: "article* story* entry post blog hentry news",
  articleBody: "articlebody",
  prose: "prose markdown rte richtext rich wysiwyg editor cooked bbwrapper postbody parser",
  body: "content* body text copy paragraph",
  docs: "doc docs document* api reference rst manual guide",
  menu: "nav* menu* mega* submenu topbar toolbar subnav sitemap dropdown",
  header: "header masthead head top",
  footer: "footer* foot bottom copyright colophon contentinfo legal disclaimer disclosure",
  aside: "aside side* complementary rail secondary",
  widget: "widget* module",
  comment: "comment* disqus respond discussion",
  thread: "reply replies message* answer* thread* topic* forum* postbit comtr",
  related:
    "related* recommend* similar popular trending more recent latest also upsell* outbrain taboola recirc* teaser*",
  social: "share* sharing social* follow like* reaction* vote* facebook twitter",
  advert: "ad ads advert* sponsor* promo* banner dfp adsbygoogle announcement",
  signup: "newsletter* subscri* signup login signin register cta donate paywall optin",
  consent: "cookie* consent gdpr onetrust privacy",
  popup: "modal* popup* dialog overlay drawer tooltip popover offcanvas lightbox flyout",
  byline: "author* byline* bio meta date* time* published posted dateline",
  member: "user* avatar profile signature member badge* stats",
  caption: "caption* figcaption figure credit* photo* image* img gallery video* media",
  trail: "breadcrumb* crumb* pagination pager paging prev previous next skip toc",
  topics: "tag tags categor* labels keywords",
  control: "button* btn* action* control* tools edit print feedback",
  form: "form* input field search* label fieldset",
  filter: "filter* facet* sort* refine* swatch* variant* option*",
  product: "product* pdp price* pricing sku",
  shop: "cart minicart checkout shipping wishlist delivery payment",
  detail:
    "description* desc detail* spec specs specification* feature* overview summary excerpt intro*",
  review: "review* rating* testimonial* stars",
  panel: "faq* accordion* tab tabs tabpanel collaps* question*",
  card: "card* tile* item grid listing* result* collection*",
  slider: "carousel* slide* swiper slick marquee",
  heading: "title* heading headline hero subtitle",
  quote: "blockquote quote* embed* tweet note admonition callout",
  small: "mobile hide hidden sticky",
} as const;

export type Purpose = keyof typeof WORDS;
export const PURPOSES = Object.keys(WORDS) as Purpose[];

export const PURPOSE_INDEX = Object.fromEntries(PURPOSES.map((name, i) => [name, i])) as Record<
  Purpose,
  number
>;
export const FURNITURE = (
  [
    "menu",
    "footer",
    "aside",
    "related",
    "social",
    "advert",
    "signup",
    "consent",
    "popup",
    "trail",
  ] as const
).map((purpose) => PURPOSE_INDEX[purpose]);

const ARTICLE_BODY = /(?:article|entry|post|story|blog|news)[-_]{0,2}(?:body|content|text)(?: |$)/i;
const MIN_PREFIX = 3;
const BY_WORD = new Map(
  PURPOSES.flatMap((purpose, index) => WORDS[purpose].split(" ").map((word) => [word, index])),
);

/** Reads elements' purposes, remembering the names it has met: a page repeats them. */
export class PurposeReader {
  readonly #byName = new Map<string, number[]>();
  readonly #byWord = new Map<string, number | undefined>();

  /** Indexes into `PURPOSES`. */
  read({ tag, attrs }: Element): number[] {
    // The body's classes describe the page's layout ("has-sidebar"), not the body's purpose.
    if (tag === "body" || tag === "html") return [];
    let purposes = this.#ofName(tag);
    // A heading's or section's id repeats its title: "related-work" is no list of related links.
    const isTitled = /^(?:h\d|dt)$/.test(tag) || (attrs.class ?? tag).startsWith("section");
    const id = isTitled ? undefined : attrs.id;
    if (attrs.class && ARTICLE_BODY.test(attrs.class) || attrs.itemprop === "articleBody") {
      purposes = [...purposes, PURPOSE_INDEX.articleBody];
    }
    for (const name of [attrs.class, id, attrs.role, attrs.itemprop, attrs["data-testid"]]) {
      const more = name ? this.#ofName(name) : [];
      if (more.length > 0) purposes = purposes.length > 0 ? purposes.concat(more) : more;
    }
    return purposes;
  }

  #ofName(name: string): number[] {
    let purposes = this.#byName.get(name);
    if (!purposes) {
      purposes = [];
      for (const word of name.replace(UTILITY_CLASS, " ").match(/[A-Z]?[a-z]+|[A-Z]+/g) ?? []) {
        if (!this.#byWord.has(word)) this.#byWord.set(word, purposeOfWord(word.toLowerCase()));
        const purpose = this.#byWord.get(word);
        if (purpose !== undefined && !purposes.includes(purpose)) purposes.push(purpose);
      }
      this.#byName.set(name, purposes);
    }
    return purposes;
  }
}

/** Classes that set a style or file a post under a topic, whatever words they use. */
const UTILITY_CLASS =
  /(?:^|\s)(?:(?:text|bg|border|top|bottom|has|no|with|tag|category|overflow|justify|align)-|[\w-]{1,20}:|\[)\S*/g;

function purposeOfWord(word: string): number | undefined {
  let purpose = BY_WORD.get(word);
  for (let end = Math.min(word.length, 14); purpose === undefined && end >= MIN_PREFIX; end--) {
    purpose = BY_WORD.get(`${word.slice(0, end)}*`);
  }
  return purpose;
}
