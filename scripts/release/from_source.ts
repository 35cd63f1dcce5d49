// The installers' build step, run with a folder and the system's extension for programs. It leaves
// there a compiled `dowse`, or else the bundle and a copy of this Deno, which need nothing else.
import { dirname, join } from "node:path";
import { messageOf } from "../../lib/host/errors.ts";
import { removeQuietly } from "../../lib/host/files.ts";
import { bundle } from "../bundle.ts";
import { compile } from "../compile.ts";
import { runTask } from "./checkout.ts";

await runTask(async () => {
  const [folder, extension] = [Deno.args[0], Deno.args[1] ?? ""];
  const main = await bundle(folder);
  const program = join(dirname(main), `dowse${extension}`);
  try {
    await compile(main, program);
  } catch (error) {
    // Compiling downloads a runtime from Deno's own server, which some networks shut out.
    removeQuietly(program);
    // A copy, since this Deno may live in npx's cache, or be upgraded.
    Deno.copyFileSync(Deno.execPath(), join(dirname(main), `deno${extension}`));
    console.log(
      `Could not compile a single executable. ${messageOf(error).replace(/\n+/g, "\n  ")}\n` +
        "Installing the same program as a bundle, with its own Deno and a launcher, instead.",
    );
  }
});
