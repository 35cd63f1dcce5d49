import assert from "node:assert/strict";
import { dowse } from "../support/context.ts";
import { html, serve } from "../support/server.ts";

const fact = (name) => `The walrus of ${name} dives for thirty minutes to find clams.`;
const FILLER = "<p>Opening hours and ticket prices are posted at the gate every morning.</p>";

/** A SearXNG instance that finds `names`, and the site that they are on. */
function serveWeb(names) {
  return serve(({ path, url }) => {
    const name = path.slice(1);
    if (name === "search") {
      const results = names.map((name) => ({
        url: `${url.origin}/${name}`,
        title: `Walrus ${name}`,
        content: `A walrus snippet of ${name}`,
      }));
      return Response.json({ results, unresponsive_engines: [] });
    }
    if (name.startsWith("gone")) return html("Gone", { status: 404 });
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
      assert.match(section, /\(read, src_[0-9a-f]{16}\)/);
      assert.ok(section.includes(`> ${fact(url.at(-1))}`), section);
      assert.doesNotMatch(section, /\n\n> Opening hours/);
    }
  }
  const searches = server.requests.filter(({ path }) => path === "/search");
  assert.equal(new Set(searches.map(({ query, form }) => query.q ?? form.q)).size, 3);
  const pages = server.requests.map(({ path }) => path).filter((path) => path !== "/search");
  assert.equal(pages.sort().join(""), "/a/b/c/d/e/f/g", "each page once, and new ones first");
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
