import assert from "node:assert/strict";
import { join } from "node:path";
import { describeBackend, loadOptions } from "../../lib/xsearch/options.ts";
import { tempDir, testContext } from "../support/context.ts";
import { KEY } from "../xai/support.ts";
import { writeFile } from "./support.ts";

function contextWith(name, content, options = {}) {
  const home = tempDir();
  writeFile(join(home, ".config", "xsearch", name), content);
  return testContext({ home, ...options });
}

const API_URL = `api_url = "https://example.org/v1"\n`;

Deno.test("loadOptions() is keyless with nothing set", () => {
  const { backend, model, timeoutSeconds, maxQ } = loadOptions(testContext());
  assert.deepEqual([backend, model, timeoutSeconds, maxQ], ["keyless", "keyless", 600, 20]);
});

Deno.test("loadOptions() reads an existing TOML or JSON file, with its older names", () => {
  const json = { api_url: "https://example.org/v1/", api_key: null, search_model: "m", timeout: 9 };
  for (
    const ctx of [
      contextWith(
        "config.toml",
        `${API_URL}api_key = ""\nmodel = "m"\ntimeout_secs = 9\nmax_q = 100`,
      ),
      contextWith("config.json", JSON.stringify(json)),
    ]
  ) {
    const { endpoint, model, analysisModel, timeoutSeconds, maxQ } = loadOptions(ctx);
    assert.deepEqual(
      [endpoint.base.href, endpoint.key, model, analysisModel, timeoutSeconds, maxQ],
      ["https://example.org/v1", undefined, "m", "m", 9, 20],
    );
    assert.equal(ctx.stderrText(), "");
  }
});

Deno.test("loadOptions() takes the environment over xsearch's file over dowse's", () => {
  const ctx = contextWith("config.toml", `${API_URL}model = "file"\nmax_q = 3`, {
    env: { XSEARCH_MODEL: "variable" },
    config: "[xsearch]\nmax_q = 4\ntimeout_secs = 5",
  });
  const { model, maxQ, timeoutSeconds } = loadOptions(ctx);
  assert.deepEqual([model, maxQ, timeoutSeconds], ["variable", 3, 5]);
});

Deno.test("loadOptions() finds the file by XSEARCH_CONFIG, APPDATA and the home folder", () => {
  const folder = tempDir();
  const path = writeFile(join(folder, "xsearch", "config.toml"), "max_q = 2");
  for (const env of [{ XSEARCH_CONFIG: path }, { APPDATA: folder }, { XDG_CONFIG_HOME: folder }]) {
    assert.equal(loadOptions(testContext({ env })).maxQ, 2);
  }
  const env = { XDG_CONFIG_HOME: tempDir() };
  assert.equal(loadOptions(contextWith("config.toml", "max_q = 2", { env })).maxQ, 2);
});

Deno.test("loadOptions() ranks the places for run folders as xsearch does", () => {
  const [a, b] = [tempDir(), tempDir()];
  const rootOf = (ctx) => loadOptions(ctx).artifactRoot.path.replace(ctx.home, "");
  const withLogDir = (env) => rootOf(contextWith("config.toml", `log_dir = "~/logs"`, { env }));
  assert.equal(withLogDir({ XSEARCH_ARTIFACT_DIR: a, XSEARCH_LOG_DIR: b }), a);
  assert.equal(withLogDir({ XSEARCH_LOG_DIR: b }), b);
  assert.equal(withLogDir({}), join("/", "logs"));
  const mac = testContext({ os: "darwin", env: { XDG_CACHE_HOME: undefined } });
  assert.equal(rootOf(mac), join("/", ".cache", "xsearch", "runs"));
});

Deno.test("loadOptions() names what is wrong with a setting, and quotes no secret", () => {
  for (
    const [content, message] of [
      [`api_key = ${KEY}`, /config.toml.*line 1/],
      [`{"api_key": ${KEY}}`, /not a valid JSON object/],
      [`api_url = "https://user:${KEY}@example.org"`, /without credentials/],
      [`api_url = "http://example.org/v1"\napi_key = "${KEY}"`, /plain HTTP/],
      [`${API_URL}api_key = "${KEY} é"`, /non-ASCII/],
      [`api_url = "https://api.x.ai/v1"`, /without a key/],
      [`timeout_secs = 0`, /timeout_secs in .*above 0/],
    ]
  ) {
    assert.throws(
      () => loadOptions(contextWith("config.toml", content)),
      (error) =>
        error.kind === "usage" && message.test(error.message) && !error.advice.includes(KEY),
    );
  }
});

Deno.test("loadOptions() warns of a misspelt key", () => {
  const ctx = contextWith("config.toml", `api_ulr = "https://example.org/v1"`);
  loadOptions(ctx);
  assert.match(ctx.stderrText(), /"api_ulr".*Did you mean "api_url"/);
});

Deno.test("loadOptions() never gives xAI's key to a proxy", () => {
  const ctx = contextWith("config.toml", API_URL, { env: { XAI_API_KEY: KEY } });
  assert.equal(loadOptions(ctx).endpoint.key, undefined);
});

Deno.test("describeBackend() gives the back end and each origin, but not the key", () => {
  const ctx = contextWith("config.toml", API_URL, { env: { XSEARCH_API_KEY: KEY } });
  const { backend, settings: [url, key] } = describeBackend(ctx);
  assert.deepEqual([backend, url.value], ["proxy", "https://example.org/v1"]);
  assert.match(url.origin, /^api_url in .*config.toml$/);
  assert.deepEqual(key, { name: "xsearch.api_key", value: "set", origin: "XSEARCH_API_KEY" });
});
