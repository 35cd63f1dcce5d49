import assert from "node:assert/strict";
import { testNeeding } from "../support/needs.ts";
import { runDowse } from "../support/process.ts";
import { html, serve } from "../support/server.ts";

const PROSE = "The harbour wall was rebuilt in granite after the winter storms. ".repeat(5).trim();

Deno.test("dowse fetch reads a GitHub issue through the API", async () => {
  const comment = { user: { login: "user2" }, body: "# Fixed <!-- planted -->" };
  await using api = serve(({ path }) =>
    Response.json(path.endsWith("/comments") ? [comment] : { title: "Crash", body: PROSE })
  );
  const run = await runDowse(["fetch", "https://github.com/o/r/issues/1"], {
    env: { DOWSE_GITHUB_URL: api.url },
  });
  const { title, via, markdown } = run.json();
  assert.deepEqual([run.code, title, via], [0, "Crash", "github"]);
  assert(markdown.endsWith(`${PROSE}\n\n## 1. user2\n\n**Fixed**`));
});

testNeeding("chromium", "dowse fetch --via browser reads a script-only page", async () => {
  const page = `<div id="app"></div><script>app.innerHTML = "<p>${PROSE}</p>"</script>`;
  await using site = serve(() => html(page));
  const run = await runDowse(["fetch", site.url, "--via", "browser", "--allow-private"]);
  const { status, via, markdown } = run.json();
  assert.deepEqual([run.code, status, via, markdown], [0, "ok", "browser", PROSE]);
});
