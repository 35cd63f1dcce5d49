import assert from "node:assert/strict";
import { join } from "node:path";
import { listFolder } from "../../lib/host/files.ts";
import { article, jsonLines, pdfOf, plain, writeFile } from "../page/support.ts";
import { tempDir } from "../support/context.ts";
import { testNeeding } from "../support/needs.ts";
import { runDowse, spawnDowse } from "../support/process.ts";
import { hang, html, serve } from "../support/server.ts";

const env = { DOWSE_ALLOW_PRIVATE: "1" };
const LONG = "A line of the harbour log, kept for the record.\n".repeat(30_000);

Deno.test("dowse extracts a page, a PDF and stdin, and later reads the page offline", async () => {
  const home = tempDir();
  const server = serve(() => html(article()));
  const pdf = writeFile("tides.pdf", pdfOf("Tide tables for March"));
  const run = await runDowse(["fetch", server.url, pdf, "-"], { home, env, stdin: "From a pipe." });
  await server.close();
  const pages = jsonLines(run.stdout);
  assert.match(
    pages.map(({ markdown }) => markdown).join(),
    /pilots[^]*Tide tables[^]*From a pipe/,
  );
  assert.equal(run.stderr, "");
  const read = await runDowse(["read", pages[0].source_id, "--format", "json"], { home });
  assert.equal(read.json().markdown, pages[0].markdown);
});

Deno.test("dowse extract stops a long parse at its timeout", async () => {
  const huge = writeFile("huge.html", article("<p>Ship <b>in</b> port</p>".repeat(900_000)));
  const run = await runDowse(["extract", huge, "--timeout", "0.3"]);
  assert.match(run.stderr, /Timed out after 0.3 s/);
  assert.equal(run.code, 1);
});

Deno.test("dowse extract serves a slow reader in full, and ends quietly for one that left", async () => {
  const argv = ["extract", writeFile("log.txt", LONG), "--format", "full"];
  const [slow, left] = [spawnDowse(argv), spawnDowse(argv)];
  await Promise.all([slow.stdin.close(), left.stdin.close(), left.stdout.cancel()]);
  assert.equal(await new Response(left.stderr).text(), "");
  assert.equal((await left.status).code, 0);
  assert.ok(new TextDecoder().decode((await slow.output()).stdout).includes(LONG));
});

testNeeding("posix", "dowse extract exits 130 on Ctrl-C", async () => {
  const asked = Promise.withResolvers();
  await using server = serve(() => (asked.resolve(), hang()));
  const child = spawnDowse(["extract", server.url], { env });
  await child.stdin.close();
  await asked.promise;
  child.kill("SIGINT");
  assert.equal((await child.output()).code, 130);
});

Deno.test("dowse keeps a stored page whole when one of its writers is killed", async () => {
  await using server = serve(() => plain(LONG));
  const home = tempDir();
  const argv = ["extract", server.url, "--no-cache", "--format", "compact"];
  const others = [runDowse(argv, { home, env }), runDowse(argv, { home, env })];
  const victim = spawnDowse([...argv, ...Array(40).fill(server.url)], { home, env });
  await victim.stdin.close();
  const folder = join(home, ".cache", "dowse", "pages.v1");
  let running = true;
  const ended = victim.output().finally(() => running = false);
  while (running && !listFolder(folder).some(({ name }) => name.startsWith(".dowse-tmp-"))) {
    await new Promise((resolve) => setTimeout(resolve, 1));
  }
  if (running) victim.kill("SIGKILL");
  await ended;
  for (const { code, stderr } of await Promise.all(others)) {
    assert.deepEqual([code, stderr], [0, ""]);
  }
  const read = await runDowse(["read", server.url, "--format", "json"], { home });
  assert.equal(read.json().markdown.trimEnd(), LONG.trimEnd());
});
