import type { Context } from "../../host/context.ts";
import { Deadline } from "../../net/deadline.ts";
import { viaRoutes } from "../../page/routes.ts";
import {
  auditTable,
  DEFAULT_DEADLINE_SECONDS,
  MAX_REPORT_BYTES,
  NOT_PROOF,
  type Verification,
  verifyReport,
} from "../../verify/mod.ts";
import type { Args } from "../args.ts";
import type { Command } from "../command.ts";
import { readInputText } from "../input.ts";
import { painter, printJson, progressLine } from "../output.ts";
import { humanView } from "./human.ts";

const FORMATS = ["json", "markdown", "human"] as const;

export const command: Command = {
  usage: ["REPORT.md [flags]", "- [flags]"],
  about:
    "Reads each page that a Markdown report cites, and gives each cited claim PASS, WEAK, FAIL\n" +
    `or UNCHECKED, with the page's own words. It needs no model and no key.\n${NOT_PROOF}`,
  flags: {
    format: { choices: FORMATS, help: "Default: human on a terminal, else json" },
    pretty: { help: "Indent the JSON" },
    deadline: {
      value: "S",
      help: `Seconds for the whole run (default ${DEFAULT_DEADLINE_SECONDS})`,
    },
    strict: { help: "Exit 1 if any claim is FAIL" },
    offline: { help: "Use stored pages only" },
    "no-cache": { help: "Fetch every page again" },
    via: {
      value: "ROUTE",
      repeatable: true,
      help: "Read blocked pages this way; wayback also looks up dead links",
    },
    "allow-private": { help: "Allow private, loopback and link-local addresses" },
  },
  examples: [
    "dowse verify report.md",
    "dowse verify report.md --format markdown > audit.md",
    "dowse verify report.md --strict --via wayback",
  ],
  async run(ctx, args) {
    const format = args.choice("format", FORMATS) ?? (ctx.stdout.isTerminal ? "human" : "json");
    const result = await verify(ctx, args);
    if (format === "json") printJson(ctx, result, { pretty: args.has("pretty") });
    else if (format === "markdown") ctx.stdout.write(auditTable(result));
    else ctx.stdout.writeStyled(humanView(result, painter(ctx)));
    return args.has("strict") && result.summary.fail > 0 ? 1 : 0;
  },
};

async function verify(ctx: Context, args: Args): Promise<Verification> {
  const [path] = args.expect("REPORT.md");
  const seconds = args.number("deadline", { above: 0, max: 3600 }) ?? DEFAULT_DEADLINE_SECONDS;
  const via = viaRoutes(args.list("via"), "--via");
  const report = await readInputText(ctx, path, MAX_REPORT_BYTES);
  const deadline = Deadline.after(ctx.clock, seconds * 1000, { cancel: ctx.interrupted() });
  using progress = progressLine(ctx);
  return await verifyReport(ctx, report, {
    via,
    offline: args.has("offline"),
    noCache: args.has("no-cache"),
    allowPrivate: args.has("allow-private"),
    onProgress: ({ pagesRead, pages, claimsJudged, claims }) =>
      progress.show(
        `Read ${pagesRead} of ${pages} pages, judged ${claimsJudged} of ${claims} claims`,
      ),
  }, deadline);
}
