import assert from "node:assert/strict";
import { join } from "node:path";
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

testNeeding(
  ["posix", "mkfifo"],
  "dowse extract times out on a named pipe that nobody closes",
  async () => {
    const pipe = join(tempDir(), "page.html");
    await new Deno.Command("mkfifo", { args: [pipe] }).output();
    const run = await runDowse(["extract", pipe, "--timeout", "0.3"]);
    assert.deepEqual([run.code, /Timed out/.test(run.stderr)], [1, true]);
    const fed = runDowse(["fetch", pipe]);
    await Deno.writeTextFile(pipe, article());
    assert.match((await fed).json().markdown, /pilots/);
  },
);

Deno.test("32 processes write and read one stored page, and each sees it whole", async () => {
  let edition = 0;
  const text = LONG.slice(0, 200_000);
  await using server = serve(() => plain(`${text}Edition ${++edition}`));
  const home = tempDir();
  const write = ["extract", server.url, "--no-cache", "--format", "json"];
  const read = ["read", server.url, "--format", "json"];
  await runDowse(write, { home, env });
  const runs = Array.from({ length: 32 }, (_, i) => runDowse(i % 2 ? read : write, { home, env }));
  for (const run of await Promise.all(runs)) {
    assert.deepEqual([run.code, run.stderr], [0, ""]);
    assert.equal(run.json().markdown.replace(/Edition \d+$/, ""), text);
  }
});
