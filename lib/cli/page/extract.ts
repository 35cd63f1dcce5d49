import type { Command } from "../command.ts";
import { PAGE_FLAGS } from "./flags.ts";
import { LOAD_FLAGS, opener } from "./open_target.ts";
import { FORMATS, SCREENFUL_CHARS, showPages, styleOf } from "./show.ts";

/** With `everything`, a long page is not cut when no `--format` is given. */
export function extractCommand({ everything }: { everything: boolean }): Command {
  const name = everything ? "dowse xsearch extract" : "dowse extract";
  return {
    usage: ["TARGET... [flags]"],
    about: "A target is a URL, a source id from a search, a local file, or - for a page on " +
      "stdin. Several targets are read at once and printed in the order given. The exit code " +
      "is 1 only if all of them failed.",
    flags: {
      format: {
        choices: FORMATS,
        help: `Default: full${everything ? "" : ", 25,000 characters at a time"}`,
      },
      ...PAGE_FLAGS,
      ...LOAD_FLAGS,
    },
    examples: [
      `${name} https://sqlite.org/wal.html`,
      `${name} https://sqlite.org/wal.html --query "checkpoint starvation"`,
      `${name} https://sqlite.org/wal.html --section "Concurrency"`,
      `${name} --url-file urls.txt --format json`,
      `${name} saved.html --base-url https://example.org/post`,
    ],
    run: (ctx, args) =>
      showPages(
        ctx,
        args,
        styleOf(args, everything ? Infinity : SCREENFUL_CHARS),
        opener(ctx, args),
      ),
  };
}

export const command = extractCommand({ everything: false });
