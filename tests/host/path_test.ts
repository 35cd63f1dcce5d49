import assert from "node:assert/strict";
import * as native from "node:path";
import { fileURLToPath } from "node:url";
import * as fc from "fast-check";
import { basename, dirname, fileUrl, isAbsolute, join, resolve } from "../../lib/host/path.ts";
import { testNeeding } from "../support/needs.ts";

const path = fc.array(fc.constantFrom("/", "/", ".", "..", "a", "b c", "é", "%41", "#", "?"))
  .map((parts) => parts.join(""));
const tidy = (path) => native.normalize(path).replace(/(?<=.)\/$/, "");

// On Windows they are node:path's own.
testNeeding("posix", "the path functions agree with node:path", async () => {
  await fc.assert(
    fc.property(path, path, (one, other) => {
      assert.equal(join(one, other), tidy(native.join(one, other)));
      assert.equal(resolve(one, other), native.resolve(one, other));
      assert.equal(tidy(dirname(one)), tidy(native.dirname(one)));
      assert.equal(basename(one), native.basename(one));
      assert.equal(isAbsolute(one), native.isAbsolute(one));
      assert.equal(fileURLToPath(fileUrl(`a${one}`)), native.resolve(`a${one}`));
    }),
    { seed: 1, numRuns: 3000 },
  );
});

Deno.test("fileUrl() gives an address that leads back to the file", () => {
  const name = native.join("my notes", "é 100%41 #1.html");
  assert.equal(fileURLToPath(fileUrl(name)), native.resolve(name));
});
