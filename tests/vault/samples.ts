import { join } from "node:path";
import { dowse, tempDir } from "../support/context.ts";

export const BANNER = "> **⚠️ DEGRADED — single-model run; adversarial cross-audit merit absent.**";
export const HEAD = "| Claim | URL | Verdict | Evidence |\n| --- | --- | --- | --- |\n";

export const vault = (argv, options) => dowse(["vault", ...argv], options);
export const read = (path) => Deno.readTextFileSync(path);

export function table(...verdicts) {
  return HEAD +
    verdicts.map((v, i) => `| Claim ${i} | https://example.org/${i} | ${v} | Seen |\n`).join("");
}

export function note(fields, body = "Text.\n") {
  const lines = Object.entries(fields).map(([key, value]) => `${key}: ${value}\n`);
  return `---\n${lines.join("")}---\n${body}`;
}

/** A file that was written a while ago. */
export function file(content, name = "note.md", folder = tempDir()) {
  const path = join(folder, name);
  Deno.writeFileSync(
    path,
    typeof content === "string" ? new TextEncoder().encode(content) : content,
  );
  Deno.utimeSync(path, 1e9, 1e9);
  return path;
}

export function folderOf(files) {
  const folder = tempDir();
  for (const [name, content] of Object.entries(files)) {
    if (content !== undefined) file(content, name, folder);
  }
  return folder;
}

export function utf16(text) {
  return new Uint8Array(Uint16Array.from(`\ufeff${text}`.split(""), (c) => c.charCodeAt(0)).buffer);
}
