// Usage: deno task compile [FILE]. Makes one executable for this machine; by default dist/dowse.
// DOWSE_COMPILER names Deno 1.41 to stand in where Deno's runtime cannot be downloaded.
import { dirname, join, resolve } from "node:path";
import { VERSION } from "../lib/host/version.ts";
import { bundle } from "./bundle.ts";
import { programName } from "./release/assets.ts";
import { ROOT, run, runTask, workFolder } from "./release/checkout.ts";
import { compileWithStandIn } from "./release/stand_in.ts";

/** Compiles the bundle whose `main.js` is given. An executable for this machine must then run. */
export async function compile(main: string, output: string, target = Deno.build.target) {
  const argumentsFor = (folder: string) => [
    "compile",
    "--quiet",
    "--no-config",
    "--no-check",
    "--no-prompt",
    "--allow-all",
    ...target === Deno.build.target ? [] : [`--target=${target}`],
    `--include=${join(folder, "parse_worker.js")}`,
    `--output=${output}`,
    join(folder, "main.js"),
  ];
  Deno.mkdirSync(dirname(output), { recursive: true });
  const standIn = Deno.env.get("DOWSE_COMPILER");
  if (standIn) await compileWithStandIn(standIn, dirname(main), argumentsFor);
  else await run(Deno.execPath(), argumentsFor(dirname(main)));
  if (target !== Deno.build.target) return;
  const reported = (await run(output, ["--version"])).trim();
  if (reported !== `dowse ${VERSION}`) throw new Error(`"${output}" is not dowse: ${reported}`);
}

if (import.meta.main) {
  await runTask(async () => {
    const output = resolve(Deno.args[0] ?? join(ROOT, "dist", programName(Deno.build.target)));
    using work = workFolder();
    await compile(await bundle(work.path, { forCompile: true }), output);
    console.log(output);
  });
}
