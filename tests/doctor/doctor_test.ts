import assert from "node:assert/strict";
import { join } from "node:path";
import {
  ddgChallenge,
  hnReply,
  json,
  KEY,
  pages,
  searchJson,
  serveServices,
} from "../search/support.ts";
import { dowse, tempDir } from "../support/context.ts";
import { testNeeding } from "../support/needs.ts";
import { serve } from "../support/server.ts";

async function doctor(flags, options) {
  const run = await dowse(["doctor", "--format", "json", ...flags], options);
  const report = run.json();
  assert.ok(report.problems.every(({ message, fix }) => message && fix));
  const setting = (name) => report.settings.find((setting) => setting.name === name);
  return {
    ...run,
    ...report,
    setting,
    complaints: report.problems.map((p) => `${p.message} ${p.fix}`).join("\n"),
  };
}

Deno.test("doctor finds nothing wrong with a fresh home, and makes no request", async () => {
  const run = await doctor([], { fetch: () => assert.fail("a request was made") });
  assert.deepEqual([run.code, run.ok, run.problems, run.xsearch.backend], [0, true, [], "keyless"]);
  assert.match((await dowse(["doctor"])).stdout, /No problems found\.\n$/);
});

Deno.test("doctor gives each setting's origin, and never a key or a password", async () => {
  const options = {
    config: `[search]\ndeadline = 5\n[keys]\nexa = ["${KEY}", "${KEY}2"]`,
    env: {
      DOWSE_SOURCES: "hn",
      XSEARCH_API_URL: "https://proxy.test/v1",
      XSEARCH_API_KEY: KEY,
      XAI_API_KEY: KEY,
      HTTPS_PROXY: `http://user:${KEY}@proxy.test:3128`,
      SEARXNG_URL: `https://searx.test/?token=${KEY}`,
    },
  };
  const run = await doctor([], options);
  assert.equal(run.setting("search.sources").origin, "DOWSE_SOURCES");
  assert.match(run.setting("search.deadline").origin, /config\.toml$/);
  assert.match(run.setting("search.web_engines").value, /^searxng, exa, parallel/);
  assert.equal(run.setting("https proxy").value, "http://proxy.test:3128");
  assert.equal(run.keys.find(({ provider }) => provider === "exa").count, 2);
  assert.deepEqual([run.xsearch.backend, run.x_search.credential_source], ["proxy", "xai"]);
  assert.ok(!(run.stdout + (await dowse(["doctor"], options)).stdout).includes(KEY));
});

Deno.test("doctor reports every broken setting at once, a broken config file included", async () => {
  const env = { DOWSE_DEADLINE: "soon", DOWSE_HN_URL: "nowhere", DOWSE_CA_FILE: "absent.pem" };
  const run = await doctor([], { config: "[search", env });
  assert.deepEqual([run.code, run.ok, run.problems.length], [2, false, 4]);
  assert.match(run.complaints, /line 1[^]*DOWSE_DEADLINE[^]*absent\.pem[^]*DOWSE_HN_URL/);
});

Deno.test("doctor warns of a misspelt setting and an unwritable folder", async () => {
  const file = join(tempDir(), "file");
  Deno.writeTextFileSync(file, "");
  const config = "[pages]\nstore_bm = 9\n[vault.codexTimeoutMs]\naudit = 5";
  const run = await doctor([], { config, env: { DOWSE_VAULT: join(file, "vault") } });
  assert.deepEqual([run.code, run.problems.length], [0, 2]);
  assert.match(run.complaints, /Did you mean "pages\.store_mb"[^]*Set DOWSE_VAULT/);
});

testNeeding("posix", "doctor warns of keys that other users can read", async () => {
  const path = join(tempDir(), "config.toml");
  Deno.writeTextFileSync(path, `keys.exa = "${KEY}"`);
  for (const [mode, warnings] of [[0o644, 1], [0o600, 0]]) {
    Deno.chmodSync(path, mode);
    assert.equal((await doctor([], { env: { DOWSE_CONFIG: path } })).problems.length, warnings);
  }
});

Deno.test("doctor lists resting sources and installed skills", async () => {
  await using services = serveServices({ ddg: ddgChallenge });
  const home = tempDir();
  await searchJson(["wal", "--source", "ddg"], { env: services.env, home });
  await dowse(["skills", "install", "--host", "claude-code"], { home });
  const run = await doctor([], { home });
  assert.deepEqual(run.resting.map(({ source }) => source).sort(), ["ddg", "ddg_lite"]);
  assert.deepEqual(run.skills.map(({ state }) => state), Array(4).fill("current"));
});

Deno.test("doctor --network probes keyless sources, and spends no key", async () => {
  await using services = serveServices({
    hn: () => hnReply(pages("example.org")),
    tavily: () => json({}),
  });
  const run = await doctor(["--network"], { env: { ...services.env, TAVILY_API_KEY: KEY } });
  assert.deepEqual([run.code, services.asked()], [0, ["hn"]]);
  assert.equal(run.network.find(({ source }) => source === "hn").status, "completed");
  const offline = await doctor(["--network"]);
  assert.deepEqual([offline.code, offline.problems.length], [1, 1]);
  assert.match(offline.complaints, /DNS look-up failed/);
});

Deno.test("doctor --probe-xsearch tells a proxy that returns sources from one that does not", async () => {
  const choices = [{ message: { content: "An answer. ".repeat(20) }, finish_reason: "stop" }];
  for (
    const [citations, code, status] of [[["https://example.org/"], 0, "sources"], [
      [],
      1,
      "no_sources",
    ]]
  ) {
    await using proxy = serve(() => json({ choices, citations }));
    const run = await doctor(["--probe-xsearch"], { env: { XSEARCH_API_URL: `${proxy.url}/v1` } });
    assert.deepEqual([run.code, run.xsearch.probe.status], [code, status]);
  }
});

Deno.test('doctor --network says "likewise" only of sources with the same fault', async () => {
  await using services = serveServices({ hn: () => json({}, 500), github: () => json({}, 404) });
  const { complaints } = await doctor(["--network"], { env: services.env });
  assert.match(complaints, /hn: The server answered HTTP 500/);
  assert.match(complaints, /github: Not found .*\(likewise github_issues\)/);
});
