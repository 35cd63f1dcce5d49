import assert from "node:assert/strict";
import { hang, html } from "../support/server.ts";
import { article, CHALLENGE, fakeWeb, user } from "./support.ts";

const PAGE = "https://example.org/page";
const STORY = "https://news.ycombinator.com/item?id=1";
const TEXT = "The pilots board at the outer buoy, in all weathers and at any hour. ".repeat(10);

const jina = (content = TEXT) =>
  Response.json({ code: 200, data: { title: "Pilots", url: PAGE, content } });

/** A user of a web where each host answers as listed, and any other with a challenge. */
function visitor(hosts, env = {}) {
  const web = fakeWeb(({ host }) => hosts[host]?.() ?? html(CHALLENGE, { status: 403 }));
  return { ...user({ ...web, env }), hosts: () => web.asked.map((url) => new URL(url).host) };
}

Deno.test("extract asks a site's API first, and the page itself with --html", async () => {
  const { json } = visitor({
    "hn.algolia.com": () =>
      Response.json({ id: 1, type: "story", title: "Pilots", text: TEXT, children: [] }),
    "news.ycombinator.com": () => html(article()),
  });
  assert.equal((await json("extract", STORY)).via, "hn");
  assert.equal((await json("extract", STORY, "--html")).via, "direct");
});

Deno.test("extract falls back to the page, with a note, when the API fails or hangs", async () => {
  for (const api of [() => html("", { status: 500 }), hang]) {
    const { json } = visitor({
      "hn.algolia.com": api,
      "news.ycombinator.com": () => html(article()),
    });
    const page = await json("extract", STORY, "--timeout", api === hang ? "4" : "60");
    assert.equal(page.via, "direct");
    assert.match(page.notes.join(), /API failed/);
  }
});

Deno.test("extract names both causes when the API and the page fail", async () => {
  const page = await visitor({ "hn.algolia.com": () => html("", { status: 500 }) }).json(
    "extract",
    STORY,
  );
  assert.match(page.error, /403.*API failed.*500/);
});

Deno.test("extract tells no third party of a blocked page unless asked", async () => {
  const { json, hosts } = visitor({ "r.jina.ai": jina });
  assert.match((await json("extract", PAGE)).error, /--via/);
  assert.deepEqual(hosts(), ["example.org"]);
});

Deno.test("extract --via goes straight to the route, past a copy that came another way", async () => {
  const { json, hosts } = visitor({ "r.jina.ai": jina, "example.org": () => html(article()) });
  await json("extract", PAGE);
  for (const cached of [false, true]) {
    const page = await json("extract", PAGE, "--via", "jina");
    assert.deepEqual([page.via, page.cached], ["jina", cached]);
  }
  assert.deepEqual(hosts(), ["example.org", "r.jina.ai"]);
});

Deno.test("extract --via leaves decoded text alone, whatever charset it mentions", async () => {
  const { json } = visitor({ "r.jina.ai": () => jina(`<meta charset="gbk"> 中文 ${TEXT}`) });
  assert.match((await json("extract", PAGE, "--via", "jina")).markdown, /中文/);
});

Deno.test("extract --via reports a challenge that the route passed on, and stores nothing", async () => {
  const wall = "Just a moment...\n\nEnable JavaScript and cookies to continue";
  const { json, run } = visitor({ "r.jina.ai": () => jina(wall) });
  assert.equal((await json("extract", PAGE, "--via", "jina")).status, "blocked");
  assert.equal((await run("read", PAGE)).code, 1);
});

Deno.test("extract tries the configured routes in order, for a blocked page only", async () => {
  const env = { DOWSE_FALLBACK: "wayback, jina" };
  const page = await visitor({ "r.jina.ai": jina }, env).json("extract", PAGE);
  assert.equal(page.via, "jina");
  assert.match(page.notes.join(), /Via wayback.*403/);

  const gone = visitor({ "example.org": () => html("", { status: 404 }) }, env);
  assert.equal((await gone.json("extract", PAGE)).error_kind, "not_found");
  assert.deepEqual(gone.hosts(), ["example.org"]);

  const failed = await visitor({}, env).json("extract", PAGE);
  assert.equal(failed.status, "blocked");
  assert.match(failed.error, /Via wayback.*Via jina/);
});

Deno.test("extract keeps a private address from the configured third parties", async () => {
  const { json, hosts } = visitor({ "r.jina.ai": jina }, { DOWSE_FALLBACK: "jina" });
  assert.equal((await json("extract", "http://10.0.0.1/wiki")).status, "blocked");
  assert.deepEqual(hosts(), ["10.0.0.1"]);
});
