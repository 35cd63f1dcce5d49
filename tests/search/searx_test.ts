import assert from "node:assert/strict";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { stringify } from "yaml";
import { tempDir } from "../support/context.ts";
import { testNeeding } from "../support/needs.ts";
import { closedUrl } from "../support/server.ts";
import { searchJson } from "./support.ts";

const ENGINES = {
  working: "SELECT url, title, content FROM pages WHERE instr(content, lower(:query)) ORDER BY url",
  broken: "SELECT url FROM no_such_table",
};

/** Debian's searx with offline engines over a small table, so that it connects to nothing. */
async function startSearx(...engines) {
  const folder = tempDir();
  const db = new DatabaseSync(join(folder, "pages.db"));
  db.exec(`CREATE TABLE pages (url, title, content);
    INSERT INTO pages VALUES ('https://example.org/1', 'One', 'crème & wal'),
                             ('https://example.org/2', 'Two', 'more crème & wal')`);
  db.close();
  const url = closedUrl();
  const data = "/usr/share/python3-searx";
  const settings = {
    general: { debug: false, instance_name: "test" },
    search: {
      safe_search: 0,
      autocomplete: "",
      default_lang: "en",
      ban_time_on_fail: 0,
      max_ban_time_on_fail: 0,
    },
    server: {
      port: Number(new URL(url).port),
      bind_address: "127.0.0.1",
      secret_key: "test",
      base_url: false,
      image_proxy: false,
      http_protocol_version: "1.0",
    },
    ui: {
      static_path: `${data}/static`,
      templates_path: `${data}/templates`,
      default_theme: "oscar",
      default_locale: "",
    },
    outgoing: { request_timeout: 20 },
    enabled_plugins: [],
    locales: { en: "English" },
    doi_resolvers: { none: url },
    default_doi_resolver: "none",
    engines: engines.map((name) => ({
      name,
      shortcut: name,
      engine: "sqlite",
      categories: "general",
      database: "pages.db",
      result_template: "default.html",
      query_str: ENGINES[name],
    })),
  };
  Deno.writeTextFileSync(join(folder, "settings.yml"), stringify(settings));
  const child = new Deno.Command("searx-run", {
    cwd: folder,
    env: { SEARX_SETTINGS_PATH: join(folder, "settings.yml") },
    stdout: "null",
    stderr: "null",
  }).spawn();
  const isUp = () => fetch(`${url}/healthz`).then((reply) => reply.text(), () => "");
  for (let tries = 0; tries < 600 && !await isUp(); tries++) {
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
  return {
    search: (query, ...flags) =>
      searchJson([query, "--source", "searxng", "--deadline", "60", ...flags], {
        env: { SEARXNG_URL: url },
      }),
    [Symbol.asyncDispose]: () => child[Symbol.asyncDispose](),
  };
}

testNeeding("searx-run", "a real searx server gives results, and none", async () => {
  await using searx = await startSearx("working");
  const found = await searx.search("crème & wal");
  assert.equal(found.status, "ok");
  assert.deepEqual(found.results.map(({ url, snippet }) => [url, snippet]), [
    ["https://example.org/1", "crème & wal"],
    ["https://example.org/2", "more crème & wal"],
  ]);
  assert.equal((await searx.search("zzz")).status, "no_results");
  assert.equal((await searx.search("wal", "--since", "3d")).results.length, 2);
});

testNeeding(
  "searx-run",
  "a real searx server with a broken engine is partial, or failed",
  async () => {
    await using searx = await startSearx("working", "broken");
    const partial = await searx.search("wal");
    assert.deepEqual([partial.status, partial.results.length], ["partial", 2]);
    assert.match(partial.sources[0].diagnostics[0], /unresponsive engines \(broken/);
    const failed = await searx.search("zzz");
    assert.deepEqual([failed.code, failed.sources[0].status], [3, "failed"]);
  },
);
