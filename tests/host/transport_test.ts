import assert from "node:assert/strict";
import { join } from "node:path";
import { tempDir } from "../support/context.ts";
import { testNeeding } from "../support/needs.ts";
import { runDowse } from "../support/process.ts";
import { html, serve } from "../support/server.ts";

testNeeding("linux", "an unreadable system certificate store costs only a warning", async () => {
  await using server = serve(() => html("<p>Still read.</p>"));
  const env = { SSL_CERT_FILE: join(tempDir(), "gone.pem") };
  const { stdout, stderr } = await runDowse(["extract", server.url, "--allow-private"], { env });
  assert.match(stdout, /Still read\./);
  assert.match(stderr, /Cannot read the system's certificates[^]*SSL_CERT_FILE/);
});
