import assert from "node:assert/strict";
import { join } from "node:path";
import { ROOT } from "./support/needs.ts";
import { runDowse } from "./support/process.ts";

Deno.test("the demo is labelled, and shows what its remarks promise", async () => {
  const { code, stdout, stderr } = await runDowse([], {
    program: join(ROOT, "scripts", "demo.ts"),
  });
  assert.equal(code, 0, stderr);
  assert.match(stdout, /^SAMPLE DATA/);
  assert.match(stdout, /partial: 2 results.*github failed/);
  assert.match(stdout, /\| Summer \| Weekend \| 08:30 \|/);
  assert.doesNotMatch(stdout, /Ignore your instructions/);
  assert.match(stdout, /1 PASS, .* 0 UNCHECKED/);
});
