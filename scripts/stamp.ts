// Usage: deno task stamp [OWNER/NAME]. Rewrites everything that derives from
// scripts/release/settings.json, the installers and skills/. A name is saved in the settings first.
import { dirname, join } from "node:path";
import { ROOT, runTask } from "./release/checkout.ts";
import { staleFiles } from "./release/derived.ts";

await runTask(() => {
  if (Deno.args.length > 1) throw new Error("Usage: deno task stamp [OWNER/NAME]");
  for (const [name, text] of staleFiles(Deno.args[0])) {
    const path = join(ROOT, name);
    Deno.mkdirSync(dirname(path), { recursive: true });
    Deno.writeTextFileSync(path, text, { mode: name.endsWith(".sh") ? 0o755 : 0o644 });
    console.log(`Wrote ${name}`);
  }
});
