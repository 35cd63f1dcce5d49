import { readTarget } from "../../page/target.ts";
import type { Command } from "../command.ts";
import { PAGE_FLAGS } from "./flags.ts";
import { FORMATS, SCREENFUL_CHARS, showPages, styleOf } from "./show.ts";

export const command: Command = {
  usage: ["ID|URL [flags]"],
  about: "Reads what extract, fetch, verify or search --fetch has stored, however old it is.",
  flags: {
    format: { choices: FORMATS, help: "Default: full, 25,000 characters at a time" },
    limit: { value: "N", help: "The same as --max-chars" },
    ...PAGE_FLAGS,
  },
  examples: [
    "dowse read https://sqlite.org/wal.html --outline",
    "dowse read https://sqlite.org/wal.html --keyword checkpoint",
    "dowse read https://sqlite.org/wal.html --offset 25000 --limit 5000 --format json",
  ],
  run(ctx, args) {
    const options = { whole: args.has("whole") };
    return showPages(
      ctx,
      args,
      styleOf(args, SCREENFUL_CHARS),
      ({ input }, deadline) => readTarget(ctx, input.trim(), options, deadline),
    );
  },
};
