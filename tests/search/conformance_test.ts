import assert from "node:assert/strict";
import { SOURCES } from "../../lib/search/mod.ts";
import { recorded, testNeeding } from "../support/needs.ts";
import { hang, html, serve } from "../support/server.ts";
import { CASES } from "./conformance_cases.ts";
import { deadEngines, json, KEY, pages, searchJson } from "./support.ts";

const JANUARY = ["--since", "2026-01-01", "--until", "2026-01-31"];

async function ask({ source, service = source, env }, handler, args = ["sqlite wal"]) {
  await using server = serve(handler);
  const run = await searchJson(["--source", source, ...args], {
    env: { ...deadEngines(), ...env, [`DOWSE_${service.toUpperCase()}_URL`]: server.url },
  });
  assert.ok(!(run.stdout + run.stderr).includes(KEY), "the key was printed");
  return { ...run, outcome: run.sources[0], requests: server.requests };
}

function assertFailed({ code, status, outcome, results }, kind, what) {
  assert.deepEqual(
    { code, status, source: outcome.status, results, kind: kind && outcome.failures?.[0] },
    { code: 3, status: "unavailable", source: "failed", results: [], kind },
    `${what}: ${outcome.diagnostics}`,
  );
}

function assertHolds(actual, expected, path = "request") {
  if (expected instanceof RegExp) return assert.match(actual, expected, path);
  if (typeof expected !== "object") return assert.equal(actual, expected, `${path}: ${actual}`);
  for (const [key, value] of Object.entries(expected)) {
    assertHolds(actual?.[key], value, `${path}.${key}`);
  }
}

Deno.test("every source that makes requests has a conformance case", () => {
  const testedElsewhere = ["web", "xai", "cache", "vault"];
  const covered = new Set([...CASES.map(({ source }) => source), ...testedElsewhere]);
  assert.deepEqual(SOURCES.map(({ name }) => name).filter((name) => !covered.has(name)), []);
});

for (const sample of CASES) {
  const { source, label = source, host = "example.org", reply, faults = [] } = sample;

  Deno.test(`${label} sends the documented request and reads results`, async () => {
    const run = await ask(sample, () => reply(pages(host)), ["sqlite wal", ...JANUARY]);
    assert.equal(run.status, "ok", run.stdout);
    assert.equal(run.results.length, 3);
    assert.equal(run.results[0].url, sample.firstUrl ?? `https://${host}/1`);
    assert.equal(run.results[0].title, "SQLite WAL note 1");
    const [request, ...more] = run.requests;
    assert.deepEqual(more, []);
    const sent = { ...request, json: sample.request.json && request.json() };
    assertHolds({ ...sent, headers: Object.fromEntries(request.headers) }, sample.request);
  });

  Deno.test(`${label} reports no matches as completed`, async () => {
    const { code, status, outcome } = await ask(sample, () => reply([]));
    assert.deepEqual([code, status, outcome.status], [0, "no_results", "completed"]);
  });

  Deno.test(`${label} tells its failures apart`, async () => {
    const limit = [sample.limitKind ?? "rate_limited", () => json({}, 429)];
    for (const [kind, handler] of [limit, ["http", () => json({}, 500)], ...faults]) {
      assertFailed(await ask(sample, handler), kind, String(handler));
    }
  });

  Deno.test(`${label} never takes a malformed reply for no results`, async () => {
    const whole = await reply(pages(host)).text();
    for (
      const body of ["", "{}", "null", `{"results":7}`, "<html>Hello</html>", whole.slice(0, 12)]
    ) {
      assertFailed(await ask(sample, () => html(body)), undefined, body);
    }
  });

  Deno.test(`${label} times out when the service hangs`, async () => {
    const { code, outcome } = await ask(sample, hang, ["sqlite wal", "--deadline", "0.1"]);
    assert.deepEqual([code, outcome.status], [3, "timed_out"]);
  });

  for (const [file, query, count, first] of sample.recordings ?? []) {
    testNeeding("shared", `${label} reads the recording ${file}`, async () => {
      const args = [query, "--count", "100", "--limit", "100"];
      const { outcome, results } = await ask(sample, () => new Response(recorded(file)), args);
      assert.deepEqual([outcome.status, outcome.result_count], ["completed", count]);
      assert.equal(results[0]?.url, first);
      for (const { title, url } of results) {
        assert.doesNotMatch(title, /&(?:amp|quot|#\w+);|<\/?(?:em|b|strong|span)\b/);
        assert.doesNotMatch(url, /duckduckgo\.com|bing\.com/);
      }
    });
  }

  for (const [file, status, kind] of sample.recordedFaults ?? []) {
    testNeeding("shared", `${label} reports the recording ${file} (${status})`, async () => {
      assertFailed(await ask(sample, () => new Response(recorded(file), { status })), kind, file);
    });
  }
}
