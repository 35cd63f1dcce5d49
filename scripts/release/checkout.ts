import { resolve } from "node:path";
import { messageOf } from "../../lib/host/errors.ts";

export const ROOT = resolve(import.meta.dirname!, "..", "..");

/** Runs a program in the checkout and returns its stdout. A failure carries its stderr. */
export async function run(
  program: string,
  args: string[],
  env: Record<string, string> = {},
): Promise<string> {
  const plain = { NO_COLOR: "1", RUST_BACKTRACE: "0", DENO_NO_UPDATE_CHECK: "1" };
  const options = { args, cwd: ROOT, env: { ...plain, ...env } };
  const { success, stdout, stderr } = await new Deno.Command(program, options).output();
  const decoder = new TextDecoder();
  if (success) return decoder.decode(stdout);
  throw new Error(`"${program} ${args[0]}" failed:\n${decoder.decode(stderr).trim()}`);
}

/** A temporary folder; use it with `using`. */
export function workFolder(): { path: string } & Disposable {
  const path = Deno.makeTempDirSync({ prefix: "dowse-build-" });
  return { path, [Symbol.dispose]: () => Deno.removeSync(path, { recursive: true }) };
}

/** A task's entry point: a failure is its message and exit 1, without a stack trace. */
export async function runTask(task: () => Promise<void> | void): Promise<void> {
  try {
    await task();
  } catch (error) {
    console.error(messageOf(error));
    Deno.exit(1);
  }
}
