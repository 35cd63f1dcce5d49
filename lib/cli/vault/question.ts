import type { Context } from "../../host/context.ts";
import { usageError } from "../../host/errors.ts";
import type { Args } from "../args.ts";
import type { Command } from "../command.ts";
import { textOrFile } from "../input.ts";

export const QUESTION_USAGE = ["--question Q [--date D]", "--question-file FILE [--date D]"];

export const QUESTION_FLAGS: Command["flags"] = {
  question: { help: "The research question", value: "Q" },
  "question-file": { help: "Read the question from a file; - is stdin", value: "FILE" },
  date: { help: "YYYY-MM-DD (default: today)", value: "D" },
};

export async function requiredQuestion(ctx: Context, args: Args): Promise<string> {
  args.expect();
  const question = await textOrFile(ctx, args, args.text("question"), "question-file");
  if (question) return question;
  throw usageError(
    `The question is ${question === undefined ? "missing" : "empty"}`,
    "Give it with --question or --question-file.",
  );
}
