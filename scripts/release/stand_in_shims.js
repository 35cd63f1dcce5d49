// What the smoke tests reach that Deno 1.41 lacks. Only the stand-in build loads this.
// deno-lint-ignore-file no-deprecated-deno-api
import { Buffer } from "node:buffer";
import { createRequire } from "node:module";
import process from "node:process";

globalThis.Buffer ??= Buffer;
globalThis.process ??= process;
process.getBuiltinModule ??= createRequire(import.meta.url);

URL.parse ??= (text, base) => URL.canParse(text, base) ? new URL(text, base) : null;

Deno.FsFile.prototype.syncSync = function () {
  Deno.fsyncSync(this.rid);
};

// This file also takes the place of node:sqlite, which is missing there, and of node:util, whose
// parseArgs gives no tokens.
export * from "node:util";

export class DatabaseSync {
  constructor() {
    throw new Error("the stand-in build has no SQLite");
  }
}

export function parseArgs({ args, options }) {
  const tokens = [];
  const end = args.includes("--") ? args.indexOf("--") : args.length;
  for (let index = 0; index < args.length; index++) {
    if (index === end) continue;
    const [, rawName, inline] = index < end && /^(--?[^=]+)(?:=([^]*))?$/.exec(args[index]) || [];
    if (!rawName) {
      tokens.push({ kind: "positional", index, value: args[index] });
      continue;
    }
    const name = Object.keys(options).find((name) => rawName === `-${options[name].short}`) ??
      rawName.replace(/^--?/, "");
    const token = { kind: "option", index, name, rawName, inlineValue: inline !== undefined };
    const value = inline ?? (options[name]?.type === "string" ? args[++index] : undefined);
    tokens.push({ ...token, value });
  }
  return { tokens };
}
