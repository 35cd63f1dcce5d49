import assert from "node:assert/strict";
import { Quotable } from "../../lib/xsearch/keyless/quotes.ts";
import { dowse } from "../support/context.ts";
import { html, serve } from "../support/server.ts";

const fact = (name) => `The walrus of ${name} dives for thirty minutes to find clams.`;
const FILLER = "<p>Opening hours and ticket prices are posted at the gate every morning.</p>";

/** A SearXNG instance that finds `names`, and the site that they are on. */
function serveWeb(names, beforeSearch = () => {}) {
  return serve(async ({ path, url, query, form }) => {
    const name = path.slice(1);
    if (name === "search") {
      await beforeSearch(query.q ?? form.q);
      const results = names.map((name) => ({
        url: `${url.origin}/${name}`,
        title: `Walrus ${name}`,
        content: `A walrus snippet of ${name}`,
      }));
      return Response.json({ results, unresponsive_engines: [] });
    }
    if (name.startsWith("gone")) return html("Gone", { status: 404 });
    if (name === "other") return html(`<article><p>An official dive bar.</p>${FILLER.repeat(30)}`);
    const text = `<p>${fact(name).replace("clams", `<a href="/clams">clams</a>`)}</p>${
      FILLER.repeat(30)
    }`;
    return html(`<title>Page ${name}</title><article>${text}</article>`);
  });
}

async function keyless(server, q, env = { DOWSE_ALLOW_PRIVATE: "1" }) {
  const run = await dowse(["xsearch", "--full", "how long does a walrus dive?", q], {
    env: { SEARXNG_URL: server?.url, ...env },
  });
  return { ...run, items: run.json().structured.items };
}

Deno.test("xsearch without a key searches variants and quotes pages under their URLs", async () => {
  await using server = serveWeb(["a", "b", "c", "d", "e", "f", "g"]);
  const { code, items, json } = await keyless(server, "3");
  assert.deepEqual([code, json().metadata.model], [0, "keyless"]);
  for (const { urls, body, info_status } of items) {
    assert.deepEqual([urls.length, info_status], [3, "ok"]);
    for (const url of urls) {
      const section = body.slice(body.indexOf(`(${url})`)).split("\n\n[")[0];
      assert.match(section, /\(read, src_[0-9a-f]{16}[;)]/);
      if (section.includes("more in item")) continue;
      assert.ok(section.includes(`> ${fact(url.at(-1))}`), section);
      assert.doesNotMatch(section, /\n\n> Opening hours/);
    }
  }
  const searches = server.requests.filter(({ path }) => path === "/search");
  assert.equal(new Set(searches.map(({ query, form }) => query.q ?? form.q)).size, 3);
  const pages = server.requests.map(({ path }) => path).filter((path) => path !== "/search");
  assert.equal(pages.sort().join(""), "/a/b/c/d/e/f/g", "each page once, and new ones first");
});

Deno.test("xsearch without a key gives the query itself the top pages, though it is late", async () => {
  const variantAsked = Promise.withResolvers();
  await using server = serveWeb(
    ["a", "b", "c", "d", "e"],
    (query) => query.endsWith("?") ? variantAsked.promise : variantAsked.resolve(),
  );
  const { items } = await keyless(server, "2");
  assert.deepEqual(items.map(({ urls }) => urls.map((url) => url.at(-1)).join("")), ["abc", "ade"]);
  assert.ok(items[0].body.includes(fact("a")) && !items[1].body.includes(fact("a")));
  assert.match(items[1].body, /\/a\) \(read, src_\w+; more in item 1\)\n\n\[/);
});

Deno.test("xsearch without a key repeats one passage in an item that found nothing new", async () => {
  await using server = serveWeb(["a", "b"]);
  const { items: [, { body, urls }] } = await keyless(server, "2");
  assert.deepEqual([urls.length, body.includes(fact("a")), body.includes(fact("b"))], [
    2,
    true,
    false,
  ]);
});

Deno.test("xsearch without a key leaves out a page that only shares a word or the angle", async () => {
  await using server = serveWeb(["a", "other"]);
  const { items } = await keyless(server, "2");
  assert.deepEqual(items.map(({ urls }) => urls.map((url) => url.at(-1))), [["a"], ["a"]]);
});

Deno.test("Quotable.find() quotes no image, lone link or closing heading", () => {
  const markdown = [
    "![A walrus diving](https://example.org/walrus.png)",
    "**[Ten walrus dives to see](https://example.org/ten)**",
    fact("a"),
    "- [Pacific walrus](https://example.org/pacific)",
    "---",
    "## More walrus dives",
  ].join("\n\n");
  const quotes = new Quotable(markdown).find("walrus dive").map(({ text }) => text);
  assert.deepEqual(quotes, [`${fact("a")}\n\n- Pacific walrus`]);
});

Deno.test("xsearch without a key reads on past dead pages, and labels a snippet", async () => {
  await using server = serveWeb(["gone1", "gone2", "a", "b"]);
  const { items: [{ body, urls, notes }] } = await keyless(server, "1");
  assert.deepEqual(urls.map((url) => url.split("/").at(-1)), ["a", "b", "gone1"]);
  assert.match(body, /gone1\) \(search snippet only.*\n\n> A walrus snippet of gone1$/);
  assert.equal(notes.filter((note) => /404/.test(note)).length, 2);
});

Deno.test("xsearch without a key does not read a result on a private address", async () => {
  await using server = serveWeb(["a"]);
  const { items: [{ body }] } = await keyless(server, "1", {});
  assert.match(body, /search snippet only/);
  assert.deepEqual(server.requests.map(({ path }) => path), ["/search"]);
});

Deno.test("xsearch without a key fails, and is not empty, when no engine answers", async () => {
  const { code, items, stderr } = await keyless(undefined, "1");
  assert.deepEqual([code, items.map((item) => item.info_status)], [1, ["failed"]]);
  assert.match(stderr, /The web search failed/);
});
