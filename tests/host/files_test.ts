import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { cacheRoots, readCacheEntry, writeCacheEntry } from "../../lib/host/cache.ts";
import { listCacheArea, noteCacheWrite } from "../../lib/host/cache_trim.ts";
import { listFolder, readFile, writeFileAtomic } from "../../lib/host/files.ts";
import { tempDir, testContext } from "../support/context.ts";
import { testNeeding } from "../support/needs.ts";

testNeeding("posix", "writeFileAtomic() makes private files and folders", () => {
  const path = join(tempDir(), "a", "b.txt");
  writeFileAtomic(path, "text");
  assert.deepEqual([path, dirname(path)].map((p) => Deno.statSync(p).mode & 0o777), [0o600, 0o700]);
});

Deno.test("writeFileAtomic() leaves nothing behind when it fails", () => {
  const folder = tempDir();
  writeFileAtomic(join(folder, "taken", "file"), "");
  assert.throws(() => writeFileAtomic(join(folder, "taken"), "text"), { kind: "file" });
  assert.deepEqual(listFolder(folder).map(({ name }) => name), ["taken"]);
});

Deno.test("writeFileAtomic() outwaits a program that holds the file on Windows", () => {
  const path = join(tempDir(), "file");
  const { renameSync } = Deno;
  const refusals = ["Zugriff verweigert (os error 5)", "In use (os error 32)"];
  Deno.renameSync = (from, to) => {
    if (refusals.length) throw new Error(refusals.pop());
    renameSync(from, to);
  };
  try {
    writeFileAtomic(path, "text");
  } finally {
    Deno.renameSync = renameSync;
  }
  assert.deepEqual([Deno.readTextFileSync(path), refusals], ["text", []]);
});

Deno.test("readFile() says that a folder is one, on every system", () => {
  assert.throws(() => readFile(tempDir()), { kind: "file", message: /: is a directory$/ });
});

Deno.test("readFile() takes a file at the limit and refuses one byte more", () => {
  const path = join(tempDir(), "file");
  writeFileAtomic(path, "x".repeat(9000));
  assert.equal(readFile(path, 9000).length, 9000);
  assert.throws(() => readFile(path, 8999), { kind: "too_large" });
});

Deno.test("readCacheEntry() ignores another format version", () => {
  const ctx = testContext();
  writeCacheEntry(ctx, "area/entry.json", 2, { value: 1 });
  assert.equal(readCacheEntry(ctx, "area/entry.json", 2).value, 1);
  assert.equal(readCacheEntry(ctx, "area/entry.json", 1), undefined);
});

Deno.test("the cache is used again once it can be written, after one warning", () => {
  const blocker = join(tempDir(), "file");
  writeFileAtomic(blocker, "");
  const ctx = testContext({ env: { DOWSE_CACHE_DIR: join(blocker, "cache"), TMPDIR: blocker } });
  const write = () => writeCacheEntry(ctx, "entry.json", 1, {});
  assert.deepEqual([write(), write()], [false, false]);
  Deno.removeSync(blocker);
  assert.equal(write(), true);
  assert.equal(ctx.stderrText().match(/\n/g).length, 1);
});

Deno.test("noteCacheWrite() keeps an area within its bound, and spares others' files", () => {
  const ctx = testContext();
  const area = { folder: "area", maxBytes: 40 * 4096, names: /^\d+\.json$/ };
  writeCacheEntry(ctx, "area/not-ours.json", 1, {});
  for (let i = 0; i < 100; i++) {
    writeCacheEntry(ctx, `area/${i}.json`, 1, {});
    noteCacheWrite(ctx, area, 10);
  }
  assert.equal(listCacheArea(ctx, area).length, 40);
  assert.ok(readCacheEntry(ctx, "area/not-ours.json", 1));
});

testNeeding("posix", "a fallback cache folder that others can write to is not trusted", () => {
  const env = { HOME: "", USERPROFILE: "", XDG_CACHE_HOME: "", TMPDIR: tempDir() };
  const ctx = testContext({ env });
  assert.ok(writeCacheEntry(ctx, "entry.json", 1, {}));
  Deno.chmodSync(cacheRoots(ctx)[0], 0o777);
  assert.equal(readCacheEntry(testContext({ env }), "entry.json", 1), undefined);
  assert.equal(writeCacheEntry(testContext({ env }), "entry.json", 1, {}), false);
});
