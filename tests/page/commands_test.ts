import assert from "node:assert/strict";
import { parseCommandLine } from "../../lib/cli/args.ts";
import { extractCommand } from "../../lib/cli/page/extract.ts";
import { dowse, testContext } from "../support/context.ts";
import { html } from "../support/server.ts";
import { article, fakeWeb, jsonLines, plain, user, writeFile } from "./support.ts";

const PAGE = "https://example.org/page";
const LONG = Array.from({ length: 3000 }, (_, i) => `Line ${i} of the 港 log.`).join("\n");
const filler = (topic) =>
  `Nothing much is said here about ${topic}, at some length.\n\n`.repeat(20);
const MANUAL = `# Port manual\n\n${filler("weather")}## Getting in\n\n${filler("buoys")}` +
  "### Night [entry](https://example.org/n)\n\n```sh\n# not a heading\n```\n\n" +
  `The lighthouse flashes every nine seconds.\n\n## Fees\n\n${
    filler("money")
  }Set max\\_draft first.`;

const serving = (text, options) => user({ ...fakeWeb(() => plain(text)), ...options });

Deno.test("extract --format json has every field, for a page and for a failure", async () => {
  const fields = ("input source_id url title author published_at status error markdown " +
    "total_chars has_more next_offset fetched_at cached sha256 via").split(" ");
  for (const status of [200, 500]) {
    const page = await user(fakeWeb(() => html(article(), { status }))).json("extract", PAGE);
    assert.deepEqual(fields.filter((field) => !(field in page)), []);
    assert.deepEqual([page.url, page.status], [PAGE, status === 200 ? "ok" : "failed"]);
  }
});

Deno.test("extract opens each text format with the URL, time, format and exact size", async () => {
  const { run } = serving(LONG);
  const shown = {};
  for (const format of ["compact", "snippet", "full"]) {
    const { stdout } = await run("extract", PAGE, "--format", format);
    const [, header, body] = /^(.*)\n\n([^]*)$/.exec(stdout);
    const size = (new TextEncoder().encode(body).length / 1024).toFixed(2);
    assert.match(header, new RegExp(`"${PAGE}" - \\d+\\.\\ds, ${format}, ${size} KB.*untrusted`));
    shown[format] = body;
  }
  assert.equal(shown.compact, `Title: (none)\nURL: ${PAGE}\n`);
  assert.ok(shown.snippet.includes(`${LONG.slice(0, 500)}\n\n[Characters 0-500 of`));
  assert.ok(shown.full.includes(LONG));
});

Deno.test("extract gives the first part of a long page, its size and how to continue", async () => {
  const { run, json } = serving(LONG);
  const { total_chars, has_more } = await json("extract", PAGE);
  assert.equal(has_more, false);
  const { stdout } = await run("extract", PAGE);
  assert.ok(stdout.includes(`${LONG.slice(0, 25_000)}\n\n[Characters 0-25000 of ${total_chars}.`));
  assert.match(stdout, /--offset 25000\]\n$/);
  assert.ok(
    (await run("read", PAGE, "--offset", "25000")).stdout.includes(LONG.slice(25_000, 50_000)),
  );
  assert.match((await run("read", PAGE, "--offset", "999999")).stdout, /No text here/);
});

Deno.test("extractCommand() can give everything by default", async () => {
  const ctx = testContext({ stdin: LONG });
  const command = extractCommand({ everything: true });
  await command.run(ctx, parseCommandLine(["-"], command.flags));
  assert.ok(ctx.stdoutText().includes(LONG));
});

Deno.test("fetch gives 20,000 characters at a time, which add up to --full-content", async () => {
  const { run } = serving(LONG);
  const parts = [];
  for (let offset = 0; offset !== null; offset = parts.at(-1).next_offset) {
    parts.push((await run("fetch", PAGE, "--offset", `${offset}`)).json());
  }
  assert.deepEqual(parts.map((part) => part.has_more), [true, true, true, false]);
  assert.equal(parts[0].markdown.length, 20_000);
  const whole = (await run("fetch", "--url", PAGE, "--full-content")).json();
  assert.equal(parts.map((part) => part.markdown).join(""), whole.markdown);
});

Deno.test("read gives passages, matches, the outline or a section, with true offsets", async () => {
  const { run, json } = serving(MANUAL);
  const { markdown, source_id: id } = await json("extract", PAGE);
  const exact = ({ start, end, text }) => text === markdown.slice(start, end);

  const { passages } = await json("read", id, "--query", "how often does the lighthouse flash");
  assert.ok(passages.every(exact) && passages.some(({ text }) => text.includes("nine seconds")));
  assert.ok(passages.map(({ text }) => text).join("").length <= 1500);

  const found = await json("read", id, "--keyword", "MAX_DRAFT");
  assert.ok(found.match_count === 1 && exact(found.passages[0]));
  assert.match((await run("read", id, "--keyword", "(a+)+$")).stdout, /No matches/);
  assert.equal(
    (await json("read", id, "--keyword", "money", "--section", "getting in")).match_count,
    0,
  );

  const { outline } = await json("read", id, "--outline");
  assert.deepEqual(outline.map(({ level, title }) => `${level} ${title}`), [
    "1 Port manual",
    "2 Getting in",
    "3 Night entry",
    "2 Fees",
  ]);
  for (const name of ["Getting in", "## getting IN", "#getting-in", "getting"]) {
    const section = await json("read", id, "--section", name);
    assert.equal(section.markdown, markdown.slice(outline[1].start, outline[3].start));
    assert.equal(section.has_more, false);
  }
  assert.match((await run("read", id, "--section", "Feez")).stderr, /Did you mean "Fees"/);
  assert.equal((await json("read", id, "--offset", "2", "--limit", "4")).markdown, "Port");
});

Deno.test("extract takes URLs and the query from files, however they were saved", async () => {
  const list = `\ufeff# two pages\r\n${PAGE}\r\n\r\n"${PAGE}2" \r\n`;
  const utf16 = new Uint8Array(Uint16Array.from(list, (char) => char.charCodeAt(0)).buffer);
  for (const content of [list, utf16]) {
    const { run } = serving(MANUAL, { stdin: "lighthouse\r\n" });
    const { stdout } = await run(
      "fetch",
      "--url-file",
      writeFile("urls.txt", content),
      "--query-file",
      "-",
    );
    assert.deepEqual(jsonLines(stdout).map(({ url }) => url), [PAGE, `${PAGE}2`]);
    assert.match(stdout, /nine seconds/);
  }
});

Deno.test("only a positional argument of extract or fetch can name a local file", async () => {
  const path = writeFile("note.txt", "A private note.");
  for (const argv of [["fetch", "--url", path], ["extract", "--url-file", "-"], ["read", path]]) {
    const run = await dowse(argv, { stdin: path });
    assert.match(run.stderr, /not an http\(s\) URL/);
    assert.equal(run.code, 1);
  }
});

Deno.test("extract exits 2 for bad usage or settings, before any request", async () => {
  const web = fakeWeb(() => plain("Some text."));
  const cases = [
    [[], /No page was named/],
    [[""], /empty/],
    [["-", "--query-file", "-"], /only once/],
    [["--url-file", "-"], /holds no URL/],
    [[PAGE, "--max-chars", "0"], /--max-chars/],
    [[PAGE, "--offset=-1"], /--offset/],
    [[PAGE, "--timeout", "3601"], /--timeout/],
    [[PAGE, "--via", "jna"], /Did you mean "jina"/],
    [[PAGE, "--query", " "], /query is empty/],
    [[PAGE, "--query", "q".repeat(2001)], /limit is 2,000/],
    [[PAGE, "--query", "q", "--outline"], /together/],
    [["-", "--base-url", "example.org"], /--base-url/],
    [[PAGE], /DOWSE_FALLBACK/, { DOWSE_FALLBACK: "pigeon" }],
    [[PAGE], /DOWSE_ALLOW_PRIVATE/, { DOWSE_ALLOW_PRIVATE: "maybe" }],
  ];
  for (const [argv, message, env] of cases) {
    const run = await dowse(["extract", ...argv], { ...web, env });
    assert.match(run.stderr, message);
    assert.deepEqual([run.code, run.stdout, web.asked], [2, "", []]);
  }
  assert.equal((await dowse(["extract", PAGE, "--query", "q".repeat(2000)], web)).code, 0);
});
