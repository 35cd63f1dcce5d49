import { withoutCredentials } from "../../page/web_url.ts";
import { shorten } from "../../text/cut.ts";
import { words } from "../../text/terms.ts";
import { canonicalUrl, parseWebUrl } from "../../text/url.ts";
import { findBlocks } from "./blocks.ts";
import { proseLines } from "./lines.ts";
import { takeSourceList } from "./source_list.ts";
import { type Statement, statementsOf } from "./statements.ts";

/** A sentence or table row that cites something. */
export interface Claim {
  /** Where it starts, from 1. */
  line: number;
  /** Without its citations. */
  text: string;
  /** The cited pages, without fragments. One page has one spelling throughout the report. */
  urls: string[];
  /** Why some of its citations lead to no web page. */
  faults: string[];
}

export interface ParsedReport {
  claims: Claim[];
  /** The line of each statement that cites nothing. */
  uncitedLines: number[];
  /** How many citations the body holds. */
  marks: number;
  /** Remarks on how the report was read. */
  notes: string[];
}

/** Anything shorter is a label, not a statement that wants a source. */
const FEWEST_WORDS = 4;

export function parseReport(markdown: string): ParsedReport {
  const { lines, unclosedFence } = proseLines(markdown);
  const sources = takeSourceList(lines);
  const blocks = findBlocks(lines);
  const read = (bareNumbers: boolean) =>
    withStrayMarksAttached(
      blocks.flatMap((block) => statementsOf(block, { sources, bareNumbers })),
    );
  let statements = read(false);
  // Bare numbers look too much like decimals to be read where the list is cited another way.
  if (sources.entries.length && !sources.isUsed) statements = read(true);

  const notes = unclosedFence
    ? [`The code fence on line ${unclosedFence} is never closed, so the rest was read as code.`]
    : [];
  const cited = statements.filter(isCiting);
  const uncited = statements.filter((statement) => isStatement(statement) && !isCiting(statement));
  const listed = sources.entries.flatMap(({ targets }) => targets);
  const spell = speller();
  if (cited.length === 0 && listed.length > 0) {
    notes.push(
      "The report lists sources but has no marks, so each statement was checked against all.",
    );
    const all = sortTargets(listed, [], spell);
    const claims = uncited.map(({ line, text }) => ({ line, text, ...all }));
    return { claims, uncitedLines: [], marks: 0, notes };
  }
  return {
    claims: cited.map((statement) => {
      const { line, text } = statement;
      return { line, text, ...sortTargets(targetsOf(statement), danglingOf(statement), spell) };
    }),
    uncitedLines: uncited.map(({ line }) => line),
    marks: cited.reduce((sum, { marks }) => sum + marks.length, 0),
    notes,
  };
}

/** Marks that stand alone, as after a code block or a quotation, cite what comes before them. */
function withStrayMarksAttached(statements: Statement[]): Statement[] {
  const kept: Statement[] = [];
  for (const statement of statements) {
    const last = kept.at(-1);
    if (statement.text || (statement.marks.length && (!last || last.isHeading))) {
      kept.push(statement);
    } else for (const mark of statement.marks) last!.marks.push(mark);
  }
  return kept;
}

function targetsOf({ marks }: Statement): string[] {
  return marks.flatMap(({ targets }) => targets);
}

function danglingOf({ marks }: Statement): string[] {
  return marks.flatMap(({ dangling }) => dangling);
}

function isCiting({ marks }: Statement): boolean {
  return marks.some(({ targets, dangling }) => targets.length + dangling.length > 0);
}

function isStatement({ text, isHeading }: Statement): boolean {
  return !isHeading && !/[:?：？]$/.test(text) && words(text).length >= FEWEST_WORDS;
}

function sortTargets(targets: string[], dangling: string[], spell: (url: string) => string) {
  const urls = new Set<string>();
  const faults = new Set(dangling.map((name) => `Citation [${name}] leads to no URL`));
  for (const target of new Set(targets)) {
    if (parseWebUrl(target)) urls.add(spell(target));
    else {
      const shown = shorten(withoutCredentials(target), 100);
      faults.add(`Citation "${shown}" is not an http(s) URL without credentials`);
    }
  }
  return { urls: [...urls], faults: [...faults] };
}

/** Gives each page the spelling that it first had. */
function speller(): (url: string) => string {
  const spellings = new Map<string, string>();
  return (url) => {
    // A fragment names a place in a page, except in applications that route by it.
    const page = url.replace(/#(?!!?\/.)[^]*/, "");
    const key = canonicalUrl(page);
    if (!spellings.has(key)) spellings.set(key, page);
    return spellings.get(key)!;
  };
}
