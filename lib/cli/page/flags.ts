import type { Context } from "../../host/context.ts";
import { usageError } from "../../host/errors.ts";
import { Deadline } from "../../net/deadline.ts";
import { checkViewRequest, type ViewRequest } from "../../page/view/view.ts";
import type { Args } from "../args.ts";
import type { Command } from "../command.ts";
import { readInputText, textOrFile } from "../input.ts";

const DEFAULT_TIMEOUT_SECONDS = 60;

/** The flags that `extract`, `fetch` and `read` share. */
export const PAGE_FLAGS = {
  "max-chars": { value: "N", help: "Show at most this many characters" },
  offset: { value: "N", help: "Start at this character" },
  query: { value: "Q", help: "Show only the passages that bear on this (1,500 characters)" },
  "query-file": { value: "FILE", help: "Read the query from a file; - is stdin" },
  keyword: { value: "K", help: "Show the text around each match of this word or phrase" },
  outline: { help: "List the headings, with their offsets" },
  section: { value: "HEADING", help: "Show only this section" },
  whole: { help: "Give all the page's text, not only its main content" },
  "url-file": { value: "FILE", help: "Read URLs or ids from a file, one a line; - is stdin" },
  timeout: { value: "S", help: "Seconds for the whole command (default 60)" },
} satisfies Command["flags"];

export async function viewRequest(ctx: Context, args: Args): Promise<ViewRequest> {
  args.atMostOneOf("query", "query-file", "keyword", "outline");
  args.atMostOneOf("max-chars", "limit");
  const size = { min: 1, whole: true };
  const request = {
    maxChars: args.number("max-chars", size) ?? args.number("limit", size),
    offset: args.number("offset", { min: 0, whole: true }),
    query: await textOrFile(ctx, args, args.text("query"), "query-file"),
    keyword: args.text("keyword"),
    section: args.text("section"),
    outline: args.has("outline"),
  };
  checkViewRequest(request);
  return request;
}

export interface Target {
  input: string;
  /** Only a positional argument may name a local file. */
  mayBeFile: boolean;
}

/** The positional targets, then those of `--url` and `--url-file`. */
export async function targetsOf(ctx: Context, args: Args): Promise<Target[]> {
  const inputs = [...args.positionals, args.text("url-file"), args.text("query-file")];
  if (inputs.filter((input) => input === "-").length > 1) {
    throw usageError(`Cannot use "-" twice: stdin can be read only once`);
  }
  const addresses = [...args.all("url")];
  for (const path of args.all("url-file")) addresses.push(...await listedIn(ctx, path));
  const targets = [
    ...args.positionals.map((input) => ({ input, mayBeFile: true })),
    ...addresses.map((input) => ({ input: input.trim(), mayBeFile: false })),
  ];
  if (!targets.length) throw usageError("No page was named", "Give a URL or a source id.");
  if (targets.some(({ input }) => !input.trim())) throw usageError("A target is empty");
  return targets;
}

export function commandDeadline(ctx: Context, args: Args): Deadline {
  const seconds = args.number("timeout", { above: 0, max: 3600 }) ?? DEFAULT_TIMEOUT_SECONDS;
  return Deadline.after(ctx.clock, seconds * 1000, { cancel: ctx.interrupted() });
}

async function listedIn(ctx: Context, path: string): Promise<string[]> {
  const lines = (await readInputText(ctx, path)).split("\n")
    // Windows' `echo "URL" > file` keeps the quotes.
    .map((line) => line.trim().replace(/^(["'])(.*)\1$/, "$2"))
    .filter((line) => line && !line.startsWith("#"));
  if (!lines.length) throw usageError(`Cannot use --url-file "${path}": it holds no URL`);
  return lines;
}
