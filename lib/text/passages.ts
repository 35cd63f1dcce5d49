import { blankLinkTargets } from "./link_targets.ts";
import { cutToFit, type Span, splitSentences } from "./sentences.ts";
import { terms } from "./terms.ts";

export interface Passage extends Span {
  text: string;
}

interface Scored extends Span {
  score: number;
}

const LONGEST_UNIT = 600;
const NEIGHBOUR_SHARE = 0.25;

/** The sentences that bear most on the query: exact substrings, in page order, within a budget. */
export function findPassages(text: string, query: string, maxChars: number): Passage[] {
  const chosen: Span[] = [];
  let left = maxChars;
  for (const unit of scoreUnits(text, query, maxChars).sort((a, b) => b.score - a.score)) {
    const cost = unit.end - unit.start + (chosen.length ? 2 : 0);
    if (unit.score <= 0 || cost > left) continue;
    chosen.push(unit);
    left -= cost;
  }
  const joined: Span[] = [];
  for (const { start, end } of chosen.sort((a, b) => a.start - b.start)) {
    const last = joined.at(-1);
    if (last && start - last.end <= 2 && !text.slice(last.end, start).trim()) last.end = end;
    else joined.push({ start, end });
  }
  return joined.map((span) => passage(text, span));
}

/** The one contiguous stretch that bears most on the query; the opening if nothing does. */
export function bestWindow(text: string, query: string, maxChars: number): Passage {
  const units = scoreUnits(text, query, maxChars);
  let best = { start: 0, end: 0, score: -1 };
  for (const [i, first] of units.entries()) {
    let [score, end] = [0, first.end];
    for (let j = i; j < units.length && units[j]!.end - first.start <= maxChars; j++) {
      score += units[j]!.score;
      end = units[j]!.end;
    }
    if (score > best.score) best = { start: first.start, end, score };
  }
  return passage(text, best);
}

function passage(text: string, { start, end }: Span): Passage {
  return { start, end, text: text.slice(start, end) };
}

function scoreUnits(text: string, query: string, maxChars: number): Scored[] {
  if (maxChars < 1) return [];
  const visible = blankLinkTargets(text);
  const units = splitSentences(text)
    .flatMap((span) => cutToFit(text, span, Math.min(maxChars, LONGEST_UNIT)));
  const wanted = new Set(terms(query));
  const found = units.map(({ start, end }) => terms(visible.slice(start, end)));
  const average = found.reduce((sum, list) => sum + list.length, 0) / found.length || 1;
  const hits = found.map((list) => new Set(list.filter((term) => wanted.has(term))));
  const counts = new Map<string, number>();
  for (const set of hits) for (const term of set) counts.set(term, (counts.get(term) ?? 0) + 1);
  const own = hits.map((set, i) =>
    [...set].reduce((sum, term) => sum + Math.log(1 + units.length / counts.get(term)!), 0) /
    (0.6 + 0.4 * found[i]!.length / average)
  );
  return units.map((unit, i) => ({
    ...unit,
    score: own[i]! + NEIGHBOUR_SHARE * Math.max(own[i - 1] ?? 0, own[i + 1] ?? 0),
  }));
}
