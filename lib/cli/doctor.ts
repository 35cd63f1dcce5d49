import { checkUp, checkupText } from "../doctor/mod.ts";
import { Deadline } from "../net/deadline.ts";
import type { Command } from "./command.ts";
import { painter, printJson, progressLine } from "./output.ts";

const FORMATS = ["human", "json"] as const;
const PROBE_MS = 120_000;

export const command: Command = {
  usage: ["[flags]"],
  about: "Without a probe it makes no request, and it never shows a key. Exit 0 with warnings " +
    "at most, 2 for a broken setting, 1 for any other error.",
  flags: {
    "network": { help: "Search each keyless source once, the way the commands do" },
    "probe-xsearch": {
      help: "Ask xsearch's model one question, to see whether it returns sources; may be billed",
    },
    "format": { choices: FORMATS, help: "Default human" },
  },
  examples: ["dowse doctor", "dowse doctor --network", "dowse doctor --format json"],
  async run(ctx, args) {
    args.expect();
    const options = { network: args.has("network"), probeXsearch: args.has("probe-xsearch") };
    const deadline = Deadline.after(ctx.clock, PROBE_MS, { cancel: ctx.interrupted() });
    const progress = progressLine(ctx);
    progress.show("Checking");
    const checkup = await checkUp(ctx, options, deadline).finally(progress[Symbol.dispose]);
    ctx.interrupted().throwIfAborted();
    if (args.choice("format", FORMATS) === "json") printJson(ctx, checkup);
    else ctx.stdout.writeStyled(checkupText(checkup, painter(ctx)));
    if (checkup.ok) return 0;
    return checkup.problems.some(({ kind }) => kind === "usage") ? 2 : 1;
  },
};
