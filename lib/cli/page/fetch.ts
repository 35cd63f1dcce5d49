import type { Command } from "../command.ts";
import { PAGE_FLAGS } from "./flags.ts";
import { LOAD_FLAGS, opener } from "./open_target.ts";
import { showPages } from "./show.ts";

const PART_CHARS = 20_000;

export const command: Command = {
  usage: ["TARGET [flags]", "--url URL [flags]"],
  about: `The same as "extract --format json", but a long page comes in parts: pass next_offset ` +
    "as --offset while has_more is true.",
  flags: {
    url: { value: "URL", repeatable: true, help: "The page to read" },
    "full-content": { help: "Give the whole text at once" },
    format: { choices: ["json"], help: "The only format" },
    ...PAGE_FLAGS,
    ...LOAD_FLAGS,
  },
  examples: [
    "dowse fetch https://sqlite.org/wal.html",
    "dowse fetch https://sqlite.org/wal.html --offset 20000",
    "dowse fetch --url https://sqlite.org/wal.html --full-content",
  ],
  run(ctx, args) {
    const defaultChars = args.has("full-content") ? Infinity : PART_CHARS;
    return showPages(ctx, args, { format: "json", defaultChars }, opener(ctx, args));
  },
};
