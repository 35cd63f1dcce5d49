// dowse, killed half-way through the first file that it writes. Run it as a test's `program`.
const write = Deno.FsFile.prototype.writeSync;
Deno.FsFile.prototype.writeSync = function (bytes) {
  write.call(this, bytes.subarray(0, bytes.length / 2));
  Deno.kill(Deno.pid, "SIGKILL");
  while (true);
};
await import("../../main.ts");
