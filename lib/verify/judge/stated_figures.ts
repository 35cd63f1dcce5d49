import { MONTHS } from "../../text/match_terms.ts";
import type { DateMention } from "./dates.ts";
import { agreement, type Figure, isDate } from "./figures.ts";
import { keysOf, type PageIndex, type Sentence } from "./page_index.ts";

/** The sentences that give a figure, whole or with the rest of it elsewhere on their page. */
export function sentencesStating(
  figure: Figure,
  pages: readonly PageIndex[],
  isRelated: (sentence: Sentence) => boolean,
): Sentence[] {
  return pages.flatMap((page) => {
    let isCompleted: boolean | undefined;
    const givesPart = (sentence: Sentence) =>
      sentence.figures.some((stated) => agreement(figure, stated) === "partly") ||
      isDate(figure) && namesMonthAlone(figure, sentence);
    const isDay = isDate(figure) && figure.readings[0]!.day !== undefined;
    return page.sentences.filter((sentence) =>
      sentence.figures.some((stated) => agreement(figure, stated) === "fully") ||
      (isDay || isRelated(sentence)) && givesPart(sentence) &&
        (isCompleted ??= hasRest(figure, page))
    );
  });
}

/** A writer may work out a date from "on Wednesday", or a small count from a list. */
export function mayBeDerived(figure: Figure, pages: readonly PageIndex[]): boolean {
  if (!isDate(figure)) return figure.inWords && !figure.unit && figure.scale === 1;
  return pages.some((page) => hasYear(figure, page) && page.has(monthKey(figure)));
}

/** "In May" bears out "May 2018" on a page of that year. */
function namesMonthAlone(date: DateMention, sentence: Sentence): boolean {
  const { day, month } = date.readings[0]!;
  const isDated = (stated: Figure) => isDate(stated) && stated.readings[0]!.month === month;
  return !day && sentence.keys.includes(monthKey(date)) && !sentence.figures.some(isDated) &&
    (month !== 5 || sentence.plain.includes("May"));
}

function monthKey({ readings }: DateMention): string {
  return keysOf(MONTHS[readings[0]!.month - 1]!)[0]!;
}

function hasRest(figure: Figure, page: PageIndex): boolean {
  return isDate(figure) ? hasYear(figure, page) : hasLabels(figure, page);
}

function hasYear({ readings }: DateMention, page: PageIndex): boolean {
  return readings.some(({ year }) => !year || page.has(String(year)));
}

/** A table gives the unit and scale of its numbers once, in a heading. */
function hasLabels({ text }: Figure, page: PageIndex): boolean {
  const labels = text.match(/[$€£¥₹%]|[^\d\s.,+$€£¥₹%-]+/g) ?? [];
  return labels.every((label) =>
    page.sentences.some(({ plain, span }) =>
      plain.includes(label) && (!span || /^\||\(.{0,30}\)/.test(plain))
    )
  );
}
