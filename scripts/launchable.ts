// Usage: deno run -A scripts/launchable.ts FOLDER. Writes the bundle and a copy of this Deno, which
// together need nothing else. The installers use it where `deno compile` cannot get its runtime.
import { dirname, join } from "node:path";
import { bundle } from "./bundle.ts";
import { runTask } from "./release/checkout.ts";

await runTask(async () => {
  const folder = dirname(await bundle(Deno.args[0]));
  // A copy, since this Deno may live in npx's cache, or be upgraded.
  Deno.copyFileSync(
    Deno.execPath(),
    join(folder, Deno.build.os === "windows" ? "deno.exe" : "deno"),
  );
});
