import assert from "node:assert/strict";
import {
  brotliCompressSync,
  deflateRawSync,
  deflateSync,
  gzipSync,
  zstdCompressSync,
} from "node:zlib";
import { MAX_BODY_BYTES } from "../../lib/net/http.ts";
import { closedUrl, drip, hang, html, serve } from "../support/server.ts";
import { article, CHALLENGE, jsonLines, pdfOf, plain, redirect, SHELL, user } from "./support.ts";

/** The JSON for a page that a loopback server answers with `respond`. */
async function extracted(respond, ...flags) {
  await using server = serve(respond);
  return await user().json("extract", `${server.url}/page`, ...flags);
}

/** An article with these bytes inside it. */
function withBytes(bytes, head = "") {
  const [before, after] = article("<p>The name is |, as the sign by the gate says.</p>", head)
    .split("|");
  return new Blob([before, new Uint8Array(bytes), after]);
}

const GBK = [0xd6, 0xd0, 0xce, 0xc4];
const SHIFT_JIS = [0x93, 0xfa, 0x96, 0x7b];
const typed = (body, type) => () => new Response(body, { headers: { "content-type": type } });

Deno.test("extract decodes by BOM, then header, then meta tag, then as UTF-8", async () => {
  const utf8 = new TextEncoder().encode("中文");
  const cases = [
    [new Blob(["\ufeff", withBytes(utf8)]), "text/html; charset=gbk", "中文"],
    [withBytes(GBK, `<meta charset="shift_jis">`), "text/html; charset=gbk", "中文"],
    [withBytes(SHIFT_JIS, `<meta charset="shift_jis">`), "text/html", "日本"],
    [withBytes(utf8), "text/html", "中文"],
  ];
  for (const [body, type, name] of cases) {
    assert.match((await extracted(typed(body, type))).markdown, new RegExp(`name is ${name},`));
  }
});

Deno.test("extract reports the final URL and resolves links against it", async () => {
  const link = `<p>The tide tables are in <a href="tides">the almanac</a> for this year.</p>`;
  const page = await extracted(({ path }) =>
    path === "/page" ? redirect("/docs/new") : html(article(link))
  );
  assert.match(page.url, /\/docs\/new$/);
  assert.ok(page.markdown.includes(`(${new URL("tides", page.url)})`));
});

Deno.test("extract follows ten redirects of either kind, and not eleven", async () => {
  const refresh = (to) => html(`<META HTTP-EQUIV=Refresh CONTENT="0; URL='${to}'">`);
  await using server = serve(({ path }) => {
    const left = Number(path.slice(1));
    return left ? (left % 2 ? refresh : redirect)(`/${left - 1}`) : html(article());
  });
  assert.equal((await user().json("extract", `${server.url}/10`)).url, `${server.url}/0`);
  assert.match((await user().json("extract", `${server.url}/11`)).error, /more than 10 times/);
});

Deno.test("extract stays on a page whose refresh is slow, to itself, or not in force", async () => {
  const meta = (content) => `<meta http-equiv="refresh" content="${content}">`;
  const away = meta("0;url=/away");
  const heads = [
    meta("600;url=/away"),
    meta("0"),
    meta("1;url=/page"),
    `<noscript>${away}</noscript>`,
    `<!--${away}-->`,
  ];
  for (const head of heads) {
    const page = await extracted(() => html(article("", head)));
    assert.deepEqual([page.status, new URL(page.url).pathname], ["ok", "/page"], head);
  }
});

Deno.test("extract unpacks every encoding, asked for or not", async () => {
  const encodings = [
    ["gzip", gzipSync],
    ["br", brotliCompressSync],
    ["deflate", deflateSync],
    ["deflate", deflateRawSync],
    ["zstd", zstdCompressSync],
  ];
  for (const [name, pack] of encodings) {
    const page = await extracted(() =>
      html(pack(article()), { headers: { "content-encoding": name } })
    );
    assert.match(page.markdown, /harbour pilots/, `${name}: ${page.error}`);
  }
});

Deno.test("extract refuses a body that unpacks past the limit", async () => {
  const over = new Uint8Array(MAX_BODY_BYTES + 1).fill(32);
  const bodies = [
    ["gzip", gzipSync(new Uint8Array(200 * 2 ** 20), { level: 1 })],
    ["deflate", deflateSync(over, { level: 1 })],
    ["zstd", zstdCompressSync(over)],
  ];
  for (const [name, body] of bodies) {
    const page = await extracted(() => html(body, { headers: { "content-encoding": name } }));
    assert.match(page.error, /larger than the limit of 25 MB/, name);
  }
});

Deno.test("extract stops reading a body that has no length and keeps coming", async () => {
  const endless = new ReadableStream({
    pull: (to) => to.enqueue(new Uint8Array(2 ** 20).fill(97)),
  });
  assert.match((await extracted(() => plain(endless))).error, /limit of 25 MB/);
});

Deno.test("extract gives up on a silent server and on a dripping body", async () => {
  for (const respond of [hang, () => drip()]) {
    const page = await extracted(respond, "--timeout", "0.1");
    assert.match(page.error, /^Timed out after 0.1 s.*--timeout/);
  }
});

Deno.test("extract reads a PDF by its first bytes, whatever its type", async () => {
  const page = await extracted(typed(pdfOf("Tide tables for March"), "text/html"));
  assert.match(page.markdown, /Tide tables for March/);
  assert.doesNotMatch(page.markdown, /%PDF|endobj/);
});

Deno.test("extract refuses a corrupt PDF and a binary file, and prints none of either", async () => {
  const noise = Uint8Array.from({ length: 4000 }, (_, i) => i * 7919 % 251 % 64);
  for (const body of [new Blob(["%PDF-1.7\n", noise]), noise]) {
    const page = await extracted(typed(body, "application/octet-stream"));
    assert.deepEqual([page.status, page.markdown], ["failed", ""]);
    assert.notEqual(page.error_kind, "internal");
  }
});

Deno.test("extract passes text, source code and JSON through with their angle brackets", async () => {
  const bodies = [
    ["#include <stdio.h>\nVec<String> names;", "text/plain"],
    ["if (a <b && c> d) return <T>x;", "application/javascript"],
    [`{"tag":"<b>bold</b>"}`, "application/json"],
  ];
  for (const [body, type] of bodies) {
    const { markdown } = await extracted(typed(body, type));
    for (const bracketed of body.match(/<[^>]+>/g)) {
      assert.ok(markdown.includes(bracketed), markdown);
    }
  }
});

Deno.test("extract takes a server's own Markdown, unless --html or --whole is given", async () => {
  await using server = serve(({ headers }) =>
    headers.get("accept").startsWith("text/markdown")
      ? plain("Written as Markdown.", { "content-type": "text/markdown" })
      : html(article())
  );
  for (const flag of ["--html", "--whole"]) {
    const { json } = user();
    const offered = await json("extract", server.url);
    assert.match(offered.markdown, /Written as Markdown/);
    assert.match(offered.notes.join(), /--html/);
    assert.match((await json("extract", server.url, flag)).markdown, /harbour pilots/);
  }
});

Deno.test("extract reports a challenge or a shell as such, and stores neither", async () => {
  const cases = [
    [() => html(CHALLENGE), "blocked"],
    [() => html(CHALLENGE, { status: 503 }), "blocked"],
    [() => html("No", { status: 403 }), "blocked"],
    [() => html("", { status: 202, headers: { "x-amzn-waf-action": "challenge" } }), "blocked"],
    [() => html(SHELL), "needs_javascript"],
    [() => html("<h1>Down for repairs</h1>", { status: 503 }), "failed"],
    [() => html(article(), { status: 404 }), "failed"],
    [() => html(""), "failed"],
  ];
  for (const [respond, status] of cases) {
    await using server = serve(respond);
    const { run } = user();
    const fetched = await run("fetch", server.url);
    assert.deepEqual([fetched.code, fetched.json().status], [1, status], String(respond));
    assert.equal((await run("read", server.url)).code, 1);
  }
});

Deno.test("extract calls a page of menus thin, and asks for it again next time", async () => {
  const links = ["Home", "News", "Ships", "Berths", "Jobs", "Contact"]
    .map((name) => `<li><a href="/${name}">${name}</a></li>`).join("");
  await using server = serve(() => html(`<title>Port</title><nav><ul>${links}</ul></nav>`));
  const { json } = user();
  for (const flags of [[], [], ["--whole"]]) {
    const page = await json("extract", server.url, ...flags);
    assert.deepEqual([page.status, page.cached], ["thin", false]);
  }
});

Deno.test("extract carries Retry-After", async () => {
  const page = await extracted(() =>
    html("Slow down", { status: 429, headers: { "retry-after": "30" } })
  );
  assert.deepEqual([page.error_kind, page.http_status, page.retry_after_ms], [
    "rate_limited",
    429,
    30_000,
  ]);
  assert.match(page.error, /again in 30 s/);
});

Deno.test("extract runs its targets at once and prints each in its place", async () => {
  const second = Promise.withResolvers();
  await using server = serve(async ({ path }) => {
    if (path === "/first") await second.promise;
    else second.resolve();
    return plain(`Text of ${path}`);
  });
  const targets = [`${server.url}/first`, closedUrl(), `${server.url}/second`];
  const run = await user().run("extract", ...targets, "--format", "json");
  const lines = jsonLines(run.stdout);
  assert.deepEqual(lines.map(({ input }) => input), targets);
  assert.deepEqual(lines.map(({ markdown }) => markdown.trim()), [
    "Text of /first",
    "",
    "Text of /second",
  ]);
  assert.equal(run.code, 0);
  assert.match(
    (await user().run("extract", ...targets)).stdout,
    /of \/first[^]*Cannot connect[^]*of \/second/,
  );
  assert.equal((await user().run("extract", closedUrl(), closedUrl())).code, 1);
});
