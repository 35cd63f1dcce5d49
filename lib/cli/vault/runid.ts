import { runId } from "../../vault/run_id.ts";
import type { Command } from "../command.ts";
import { QUESTION_FLAGS, QUESTION_USAGE, requiredQuestion } from "./question.ts";

export const command: Command = {
  usage: QUESTION_USAGE,
  about:
    "The same input gives the same id, unless that folder already holds files. Creates nothing.",
  flags: QUESTION_FLAGS,
  examples: [`dowse vault runid --date 2026-03-01 --question "Is WAL mode safe on NFS?"`],
  async run(ctx, args) {
    const id = await runId(ctx, await requiredQuestion(ctx, args), args.text("date"));
    ctx.stdout.write(`${id}\n`);
  },
};
