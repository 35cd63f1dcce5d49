import assert from "node:assert/strict";
import { testNeeding } from "../support/needs.ts";
import { serve } from "../support/server.ts";
import { killedWriting, onFullDisk } from "../support/write_faults.ts";
import { plain, user } from "./support.ts";

/** Stores a page, lets `fault` fetch its next edition, and returns what the store then holds. */
async function storedAfter(fault) {
  let edition = 0;
  await using server = serve(() => plain(`Edition ${++edition}`));
  const { home, json } = user();
  await json("extract", server.url);
  await fault(["fetch", server.url, "--no-cache", "--allow-private"], { home });
  assert.equal(edition, 2);
  return (await json("read", server.url)).markdown;
}

testNeeding("posix", "fetch, killed while it stores a page, leaves the older copy", async () => {
  assert.equal(await storedAfter(killedWriting), "Edition 1");
});

Deno.test("fetch gives the page on a full disk, warns, and leaves the older copy", async () => {
  const stored = await storedAfter(async (argv, options) => {
    const run = await onFullDisk(argv, options);
    assert.deepEqual([run.code, run.json().markdown], [0, "Edition 2"]);
    assert.match(run.stderr, /^[^\n]*no space left[^\n]*without a cache[^\n]*\n$/);
  });
  assert.equal(stored, "Edition 1");
});
