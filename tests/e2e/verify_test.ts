import assert from "node:assert/strict";
import { join } from "node:path";
import { tempDir } from "../support/context.ts";
import { runDowse } from "../support/process.ts";
import { hang, html, serve } from "../support/server.ts";

const FACT = "The Alder Bridge is 1,240 metres long and carries two lanes of traffic";

Deno.test("dowse verify checks a report saved as UTF-16, and --strict exits 1", async () => {
  await using server = serve(({ path }) =>
    path === "/" ? html(`<p>${FACT}.</p>`) : html("Gone.", { status: 410 })
  );
  const report =
    `\ufeff${FACT} [1].\r\n\r\nIt has a café [2].\r\n\r\n[1] ${server.url}\r\n[2] ${server.url}/old\r\n`;
  const path = join(tempDir(), "report.md");
  Deno.writeFileSync(
    path,
    new Uint8Array(Uint16Array.from(report, (char) => char.charCodeAt(0)).buffer),
  );
  const run = await runDowse(["verify", path, "--allow-private", "--strict"]);
  assert.equal(run.code, 1);
  assert.deepEqual(run.json().claims.map(({ line, verdict }) => [line, verdict]), [[1, "PASS"], [
    3,
    "FAIL",
  ]]);
});

Deno.test("dowse verify exits at its deadline while a host stays silent", async () => {
  await using server = serve(hang);
  const argv = ["verify", "-", "--allow-private", "--deadline", "0.5", "--format", "markdown"];
  const run = await runDowse(argv, { stdin: `${FACT} (${server.url}).` });
  assert.equal(run.code, 0);
  assert.match(run.stdout, /\| UNCHECKED \|/);
});
