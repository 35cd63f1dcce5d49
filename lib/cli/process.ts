import type { Context } from "../host/context.ts";
import { INTERRUPT_OVERDUE } from "../host/system.ts";
import { EXIT_INTERRUPTED, runCli } from "./run.ts";

/** Runs the command line, then exits at once: a hanging socket must not outlive its deadline. */
export async function runProcess(ctx: Context, argv: readonly string[]): Promise<never> {
  const overdue = new Promise<number>((resolve) => {
    addEventListener(INTERRUPT_OVERDUE, () => resolve(EXIT_INTERRUPTED));
  });
  const code = await Promise.race([runCli(ctx, argv), overdue]);
  await ctx.safeToExit();
  Deno.exit(code);
}
