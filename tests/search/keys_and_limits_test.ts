import assert from "node:assert/strict";
import { join } from "node:path";
import { listFolder } from "../../lib/host/files.ts";
import { fakeClock, tempDir } from "../support/context.ts";
import { serveReset } from "../support/server.ts";
import {
  arxivFeed,
  hnReply,
  json,
  KEY,
  pages,
  searchJson,
  serveServices,
  tavilyReply,
} from "./support.ts";

const HITS = pages("example.org");

function textsUnder(folder) {
  return listFolder(folder).flatMap(({ name, isDirectory }) =>
    isDirectory ? textsUnder(join(folder, name)) : [name, Deno.readTextFileSync(join(folder, name))]
  );
}

Deno.test("a missing key is a plain message that names the variable", async () => {
  const run = await searchJson(["wal", "--sources", "brave,searxng"]);
  assert.equal(run.code, 3);
  assert.match(run.sources[0].diagnostics[0], /Set BRAVE_SEARCH_API_KEY/);
  assert.match(run.sources[1].diagnostics[0], /Set SEARXNG_URL/);
});

Deno.test("a key list rotates past a spent key, and the next run skips that key", async () => {
  const home = tempDir();
  const keys = { Tavily: ["spent-dummy-key", KEY] };
  Deno.writeTextFileSync(join(home, ".search-keys.json"), `\ufeff${JSON.stringify(keys)}\r\n`);
  await using services = serveServices({
    tavily: ({ headers }) =>
      headers.get("authorization").includes("spent") ? json({}, 432) : tavilyReply(HITS),
  });
  for (const query of ["wal", "sqlite"]) {
    const run = await searchJson([query, "--source", "tavily"], { env: services.env, home });
    assert.equal(run.status, "ok");
  }
  assert.deepEqual(
    services.requests.map(({ headers }) => headers.get("authorization").slice(7)),
    ["spent-dummy-key", KEY, KEY],
  );
});

Deno.test("an echoed key reaches neither the output nor the cache", async () => {
  await using services = serveServices({
    tavily: () => tavilyReply([{ title: KEY, url: `https://example.org/?k=${KEY}`, text: KEY }]),
    serpapi: ({ url }) => json({ error: `Too many requests for ${url}` }, 429),
  });
  const run = await searchJson(["wal", "--sources", "tavily,serpapi"], {
    env: { ...services.env, SERPAPI_KEY: KEY },
    config: `[keys]\ntavily = "${KEY}"`,
  });
  assert.equal(run.status, "partial");
  const stored = textsUnder(join(run.home, ".cache"));
  assert.ok(stored.length >= 4);
  assert.ok(![run.stdout, run.stderr, ...stored].join().includes(KEY));
});

Deno.test("Retry-After is honoured within the deadline, and reported beyond it", async () => {
  for (const [seconds, status, requests] of [["2", "ok", 2], ["30", "unavailable", 1]]) {
    await using services = serveServices({
      hn: () =>
        services.requests.length > 1 ? hnReply(HITS) : json({}, 429, { "retry-after": seconds }),
    });
    const clock = fakeClock();
    const run = await searchJson(["wal", "--source", "hn"], { env: services.env, clock });
    assert.deepEqual([run.status, services.requests.length], [status, requests]);
    assert.deepEqual(clock.slept, status === "ok" ? [2020] : []);
  }
});

Deno.test("a dropped connection is tried once more", async () => {
  await using server = serveReset();
  const run = await searchJson(["wal", "--source", "hn"], { env: { DOWSE_HN_URL: server.url } });
  assert.deepEqual([run.sources[0].failures, server.connections], [["reset"], 2]);
});

Deno.test("runs that share a cache take turns, and one whose turn is too late says so", async () => {
  await using services = serveServices({ arxiv: () => arxivFeed(HITS) });
  const [home, now] = [tempDir(), Date.now()];
  const waits = [];
  for (const query of ["one", "two", "three", "four"]) {
    const clock = fakeClock(now);
    const run = await searchJson([query, "--source", "arxiv"], { env: services.env, home, clock });
    waits.push(run.code ? run.sources[0].failures[0] : clock.slept[0] ?? 0);
  }
  assert.deepEqual(waits, [0, 3000, 6000, "rate_limited"]);
  assert.equal(services.requests.length, 3);
});

Deno.test("Stack Exchange's backoff on a good reply holds back the next request", async () => {
  await using services = serveServices({ stackoverflow: () => json({ items: [], backoff: 60 }) });
  const options = { env: services.env, home: tempDir() };
  assert.equal((await searchJson(["wal", "--source", "stackoverflow"], options)).code, 0);
  assert.equal((await searchJson(["wal", "--source", "stackoverflow"], options)).code, 3);
  assert.equal(services.requests.length, 1);
});

Deno.test("bluesky signs in, and shows neither the password nor the token", async () => {
  await using services = serveServices({
    bluesky: ({ path }) =>
      path.endsWith("createSession")
        ? json({ accessJwt: "dummy-session-token" })
        : json({ message: `dummy-session-token ${KEY}` }, 400),
  });
  const run = await searchJson(["wal", "--source", "bluesky"], {
    env: { ...services.env, BLUESKY_HANDLE: "@a.example.org", BLUESKY_APP_PASSWORD: KEY },
  });
  const [login, search] = services.requests;
  assert.deepEqual(login.json(), { identifier: "a.example.org", password: KEY });
  assert.equal(search.headers.get("authorization"), "Bearer dummy-session-token");
  assert.match(run.sources[0].diagnostics[0], /HTTP 400: \[redacted\] \[redacted\]/);
});

Deno.test("a reply just past the size limit is refused", async () => {
  const padded = (bytes) => () => new Response(`{"hits":[]}`.padEnd(bytes));
  for (const [extra, failures] of [[0, undefined], [1, ["too_large"]]]) {
    await using services = serveServices({ hn: padded(5 * 2 ** 20 + extra) });
    const run = await searchJson(["wal", "--source", "hn"], { env: services.env });
    assert.deepEqual(run.sources[0].failures, failures);
  }
});
