import pLimit from "p-limit";
import type { Context } from "../../host/context.ts";
import { toFailure } from "../../host/errors.ts";
import type { Deadline } from "../../net/deadline.ts";
import { loadPage, type Page } from "../../page/mod.ts";
import type { Result } from "../../search/mod.ts";
import { unlink } from "../../text/link_targets.ts";
import { findPassages } from "../../text/passages.ts";
import { terms } from "../../text/terms.ts";

/** A search result, and what came of reading it. */
export type Reading =
  | { readonly hit: Result; readonly page: Page; readonly passages: readonly string[] }
  | { readonly hit: Result; readonly problem: string };

export const PAGES_PER_ITEM = 3;
const MAX_TRIES_PER_ITEM = 6;
const PASSAGE_CHARS_PER_PAGE = 900;
const PAGE_MS = 12_000;
const PAGES_IN_FLIGHT = 4;

/** The pages of one run. Each is fetched once, however many sub-questions lead to it. */
export class Library {
  readonly #pages = new Map<string, Promise<Page>>();
  readonly #limit = pLimit(PAGES_IN_FLIGHT);

  constructor(private readonly ctx: Context) {}

  /** Reads results until enough of them have something to say about the question. */
  async read(results: readonly Result[], question: string, deadline: Deadline): Promise<Reading[]> {
    const readings: Reading[] = [];
    let waiting = [...results];
    while (true) {
      const wanted = Math.min(
        PAGES_PER_ITEM - readings.filter((reading) => "page" in reading).length,
        MAX_TRIES_PER_ITEM - readings.length,
      );
      const batch = this.#inOrderOfUse(waiting, results[0]).slice(0, wanted);
      if (!batch.length) return readings;
      waiting = waiting.filter((hit) => !batch.includes(hit));
      readings.push(...await Promise.all(batch.map((hit) => this.#quote(hit, question, deadline))));
    }
  }

  /** Variants find many of the same pages, so after the top hit new ones are worth more. */
  #inOrderOfUse(hits: readonly Result[], top: Result | undefined): Result[] {
    const isRepeat = (hit: Result) => Number(hit !== top && this.#pages.has(hit.sourceId));
    return hits.toSorted((a, b) => isRepeat(a) - isRepeat(b));
  }

  async #quote(hit: Result, question: string, deadline: Deadline): Promise<Reading> {
    try {
      const page = await this.#load(hit, deadline);
      const passages = quotesFrom(page.markdown, question);
      if (!passages.length) return { hit, problem: "No passage of the page matches the question" };
      return { hit, page, passages };
    } catch (error) {
      const failure = toFailure(error);
      if (failure.kind === "usage") throw failure;
      return { hit, problem: failure.message };
    }
  }

  #load({ sourceId, url }: Result, deadline: Deadline): Promise<Page> {
    const loading = this.#pages.get(sourceId) ?? this.#limit(() => {
      deadline.signal.throwIfAborted();
      const own = deadline.within(Math.min(PAGE_MS, deadline.remainingMs / 2));
      return own.race(loadPage(this.ctx, url, {}, own));
    });
    this.#pages.set(sourceId, loading);
    return loading;
  }
}

/**
 * The passages that hold a word of the question or a figure: the others only fill the budget.
 * Links are reduced to their text, so that the only URL near a quote is that of its page.
 */
function quotesFrom(markdown: string, question: string): string[] {
  const asked = new Set(terms(question));
  return findPassages(unlink(markdown), question, PASSAGE_CHARS_PER_PAGE).map(({ text }) => text)
    .filter((text) => /\d/.test(text) || terms(text).some((term) => asked.has(term)));
}
