import assert from "node:assert/strict";
import { join } from "node:path";
import { dowse } from "./context.ts";
import { runDowse } from "./process.ts";

/** Runs a command line that is killed half-way through its first write. Needs a POSIX system. */
export async function killedWriting(argv, options) {
  const program = join(import.meta.dirname, "dies_writing.ts");
  const run = await runDowse(argv, { ...options, program });
  assert.equal(run.code, 137, run.stderr);
}

/** Runs a command line, inside this process, on a disk that fills half-way through each write. */
export async function onFullDisk(argv, options) {
  const write = Deno.FsFile.prototype.writeSync;
  Deno.FsFile.prototype.writeSync = function (bytes) {
    write.call(this, bytes.subarray(0, bytes.length / 2));
    throw new Error("No space left on device (os error 28)");
  };
  try {
    return await dowse(argv, options);
  } finally {
    Deno.FsFile.prototype.writeSync = write;
  }
}
