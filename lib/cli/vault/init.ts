import { initRun } from "../../vault/run_id.ts";
import type { Command } from "../command.ts";
import { QUESTION_FLAGS, QUESTION_USAGE, requiredQuestion } from "./question.ts";

export const command: Command = {
  usage: QUESTION_USAGE,
  about: "Keeps the question in the folder as question.txt, and prints the folder's path.",
  flags: QUESTION_FLAGS,
  examples: [
    `dowse vault init --question "Is WAL mode safe on NFS?"`,
    "dowse vault init --question-file question.txt",
  ],
  async run(ctx, args) {
    const folder = await initRun(ctx, await requiredQuestion(ctx, args), args.text("date"));
    ctx.stdout.write(`${folder}\n`);
  },
};
