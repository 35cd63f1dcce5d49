import { blankLinkTargets } from "../../text/link_targets.ts";
import { matchTerms } from "../../text/match_terms.ts";
import { readingUnits } from "../../text/reading_units.ts";
import type { Span } from "../../text/sentences.ts";
import { type Figure, findFigures, isDate } from "./figures.ts";
import { LanguageTally } from "./language.ts";
import { initialsIn } from "./names.ts";
import type { PageText } from "./page_text.ts";
import { plainText, squash } from "./plain_text.ts";

/** A sentence, table row or code block of a page. */
export interface Sentence {
  page: PageIndex;
  position: number;
  /** Where it lies in the stored Markdown, if it does. */
  span?: Span;
  isHeading: boolean;
  plain: string;
  keys: string[];
  figures: Figure[];
}

const LONGEST_SENTENCE = 600;
/** Published, updated and the like. Later ones belong to comments and to other articles. */
const MOST_DATELINES = 3;
const DATELINE_CHARS = 100;
const KEY_LETTERS = 8;

/** A text's terms, cut short so that "director" meets "directed". */
export function keysOf(plain: string): string[] {
  return matchTerms(plain).map((term) => /\d/.test(term) ? term : term.slice(0, KEY_LETTERS));
}

/** A page, read once for all the claims that cite it. */
export class PageIndex {
  readonly sentences: Sentence[] = [];
  /** The lines that date the whole page. */
  readonly datelines: Sentence[] = [];
  readonly languages = new LanguageTally();
  private readonly holders = new Map<string, Sentence[]>();
  private squashed?: string;
  private initials?: Set<string>;

  /** `checkTime` is called often, and may throw to end the work. */
  constructor(readonly text: PageText, readonly checkTime: () => void = () => {}) {
    for (const part of ["heading", "markdown", "rest"] as const) {
      const markdown = text[part];
      for (const span of readingUnits(blankLinkTargets(markdown), LONGEST_SENTENCE)) {
        checkTime();
        const plain = plainText(markdown.slice(span.start, span.end));
        this.add(plain, part === "markdown" ? span : undefined, part === "heading");
      }
    }
  }

  has(key: string): boolean {
    return this.holders.has(key);
  }

  sentencesWith(key: string): readonly Sentence[] {
    return this.holders.get(key) ?? [];
  }

  /** Whether the page has these words in this order, whatever the punctuation and markup. */
  hasWording(plain: string): boolean {
    this.squashed ??= this.sentences.map((sentence) => squash(sentence.plain)).join("");
    return this.squashed.includes(squash(plain));
  }

  hasInitials(acronym: string): boolean {
    this.initials ??= new Set(this.sentences.flatMap((sentence) => initialsIn(sentence.plain)));
    return this.initials.has(acronym);
  }

  private add(plain: string, span: Span | undefined, isHeading: boolean): void {
    const [position, keys, figures] = [this.sentences.length, keysOf(plain), findFigures(plain)];
    const sentence = { page: this, position, span, isHeading, plain, keys, figures };
    this.sentences.push(sentence);
    if (this.datelines.length < MOST_DATELINES && isDateline(sentence)) {
      this.datelines.push(sentence);
    }
    this.languages.add(plain);
    for (const key of new Set(keys)) {
      const holders = this.holders.get(key);
      if (holders) holders.push(sentence);
      else this.holders.set(key, [sentence]);
    }
  }
}

function isDateline({ plain, figures }: Sentence): boolean {
  return plain.length <= DATELINE_CHARS && figures.some(isDate) &&
    !/[a-z]{3}\.$|。$|^\|/.test(plain);
}
