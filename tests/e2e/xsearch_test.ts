import assert from "node:assert/strict";
import { join } from "node:path";
import { tempDir } from "../support/context.ts";
import { testNeeding } from "../support/needs.ts";
import { runDowse, spawnDowse } from "../support/process.ts";
import { hang, serve } from "../support/server.ts";
import { authStore, hermesHome, jwt, refreshes, xaiEnv, xaiHandler } from "../xai/support.ts";
import {
  proxyEnv,
  proxyHandler,
  readJson,
  SHARED_PAGE,
  sourcedAnswer,
} from "../xsearch/support.ts";

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const expiredLogin = () => hermesHome({ "auth.json": authStore(jwt("old", -10)) });
const savedToken = (hermes) => hermes.auth().providers["xai-oauth"].tokens.refresh_token;

Deno.test("six xsearch runs started together get six folders that ledger merges", async () => {
  await using server = serve(proxyHandler());
  const options = { home: tempDir(), env: proxyEnv(server) };
  const runs = await Promise.all([..."abcdef"].map((q) => runDowse(["xsearch", q, "2"], options)));
  const ledger = await runDowse(["ledger", ...runs.map((run) => run.json().manifest_path)]);
  const { run_count, url_count, urls: [top] } = ledger.json();
  assert.deepEqual([run_count, url_count], [6, 13]);
  assert.deepEqual([top.url, top.route_count, top.item_count], [SHARED_PAGE, 6, 12]);
});

for (const signal of ["SIGINT", "SIGKILL"]) {
  testNeeding("posix", `xsearch keeps its finished items after ${signal}`, async () => {
    // The sixth search starts only when two have been saved.
    const sixth = Promise.withResolvers();
    await using server = serve(proxyHandler((question) => {
      if (question.endsWith("6")) sixth.resolve();
      return /[12]$/.test(question) ? sourcedAnswer(question) : hang();
    }));
    const root = tempDir();
    const env = { ...proxyEnv(server), XSEARCH_ARTIFACT_DIR: root };
    const child = spawnDowse(["xsearch", "topic", "8"], { env });
    await child.stdin.close();
    await Promise.race([sixth.promise, child.status]);
    child.kill(signal);
    const { code } = await child.output();
    const folder = join(root, [...Deno.readDirSync(root)][0].name);
    for (const name of ["001.json", "002.json"]) {
      assert.equal(readJson(join(folder, "items", name)).info_status, "ok");
    }
    if (signal === "SIGKILL") return assert.equal((await runDowse(["ledger", folder])).code, 1);
    const { success_count, failure_count } = readJson(join(folder, "manifest.json")).metadata;
    assert.deepEqual([code, success_count, failure_count], [130, 2, 6]);
  });
}

Deno.test("two x_search processes that both need a refresh spend one token", async () => {
  // The first refresh is held up, so that the other process meets the lock.
  await using server = serve(xaiHandler({ onRefresh: () => pause(700) }));
  const hermes = expiredLogin();
  const run = () => runDowse(["x_search", "q"], { home: hermes.home, env: xaiEnv(server) });
  const codes = (await Promise.all([run(), run()])).map(({ code }) => code);
  assert.deepEqual([codes, refreshes(server).length], [[0, 0], 1]);
  assert.equal(savedToken(hermes), "dummy-refresh-2");
});

for (const signal of ["SIGINT", "SIGTERM"]) {
  testNeeding(
    "posix",
    `x_search saves the new token despite ${signal} in mid-refresh`,
    async () => {
      // The reply comes later than an interrupted command is otherwise allowed to live.
      const onRefresh = () => {
        child.kill(signal);
        return pause(1800);
      };
      await using server = serve(xaiHandler({ onRefresh }));
      const hermes = expiredLogin();
      const child = spawnDowse(["x_search", "q"], { home: hermes.home, env: xaiEnv(server) });
      await child.stdin.close();
      const { code } = await child.output();
      assert.deepEqual([code, savedToken(hermes), server.requests.length], [
        130,
        "dummy-refresh-2",
        1,
      ]);
    },
  );
}

testNeeding("posix", "x_search spends no token when the login's folder is read-only", async () => {
  await using server = serve(xaiHandler());
  const hermes = expiredLogin();
  const before = hermes.authText();
  Deno.chmodSync(hermes.folder, 0o500);
  try {
    const run = await runDowse(["x_search", "q"], { home: hermes.home, env: xaiEnv(server) });
    assert.deepEqual([run.code, server.requests.length, hermes.authText()], [1, 0, before]);
    assert.match(run.json().error, /so the xAI login was not refreshed/);
  } finally {
    Deno.chmodSync(hermes.folder, 0o700);
  }
});
