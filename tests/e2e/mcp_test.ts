import assert from "node:assert/strict";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { hnReply, serveServices } from "../search/support.ts";
import { tempDir } from "../support/context.ts";
import { childEnv, dowseCommand, runDowse, spawnDowse } from "../support/process.ts";
import { hang, html, serve } from "../support/server.ts";

const TEXT = "A checkpoint copies the write-ahead log back into the database file.";
const PATIENT = { timeout: 120_000 };

async function connect(env, options) {
  const [command, ...args] = dowseCommand();
  const home = tempDir();
  const client = new Client({ name: "test", version: "1" }, options);
  await client.connect(
    new StdioClientTransport({
      command,
      args: [...args, "mcp"],
      cwd: home,
      env: childEnv(home, env),
    }),
    PATIENT,
  );
  const call = async (name, args, options) => {
    const { content, isError } = await client.callTool({ name, arguments: args }, {
      ...PATIENT,
      ...options,
    });
    return { text: content[0].text, isError };
  };
  return { client, call, home, [Symbol.asyncDispose]: () => client.close() };
}

const GENERATIONS = {
  "2025-11-25": { versionNegotiation: { mode: "legacy" } },
  "2026-07-28": { versionNegotiation: { mode: { pin: "2026-07-28" } } },
};

for (const [version, options] of Object.entries(GENERATIONS)) {
  Deno.test(`the SDK's client searches, extracts and reads over stdio (${version})`, async () => {
    await using site = serve(({ path }) =>
      path === "/slow" ? hang() : html(`<title>WAL</title><p>${TEXT}</p>`)
    );
    await using services = serveServices({
      hn: () => hnReply([{ title: "WAL", url: `${site.url}/wal` }]),
    });
    await using host = await connect({ ...services.env, DOWSE_ALLOW_PRIVATE: "1" }, options);
    assert.equal(host.client.getNegotiatedProtocolVersion(), version);

    const progress = [];
    const onprogress = ({ message }) => progress.push(message);
    const found = await host.call("search", { query: "wal", sources: ["hn"], deadline: 60 }, {
      onprogress,
    });
    const [id] = found.text.match(/src_[0-9a-f]{16}/);
    assert.deepEqual(progress, ["Waiting for hn"]);

    const [slow, page] = await Promise.all([
      host.call("extract", { targets: [`${site.url}/slow`], timeout: 0.5 }),
      host.call("extract", { targets: [id] }),
    ]);
    assert.deepEqual([slow.isError, page.isError], [true, false]);
    assert.match(slow.text, /Timed out/);
    assert.ok(page.text.includes(TEXT));

    await site.close();
    assert.ok((await host.call("read", { target: id })).text.includes(TEXT));
    Deno.writeTextFileSync(join(host.home, "secret.txt"), "private words");
    const local = await host.call("extract", {
      targets: ["secret.txt", join(host.home, "secret.txt")],
    });
    assert.ok(local.isError && !local.text.includes("private words"));
  });
}

const line = (message) =>
  new TextEncoder().encode(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
const INITIALIZE = {
  id: 1,
  method: "initialize",
  params: {
    protocolVersion: "2025-06-18",
    capabilities: {},
    clientInfo: { name: "test", version: "1" },
  },
};

Deno.test("the server prints JSON-RPC alone, and ends when stdin closes during a call", async () => {
  const asked = Promise.withResolvers();
  await using services = serveServices({ hn: () => (asked.resolve(), hang()) });
  const child = spawnDowse(["mcp"], { env: { ...services.env, DOWSE_CONFIG: "absent.toml" } });
  const output = child.output();
  const stdin = child.stdin.getWriter();
  await stdin.write(line(INITIALIZE));
  await stdin.write(new TextEncoder().encode("not JSON\n"));
  const args = { query: "wal", sources: ["hn"], deadline: 3600 };
  await stdin.write(
    line({ id: 2, method: "tools/call", params: { name: "search", arguments: args } }),
  );
  await asked.promise;
  await stdin.close();
  const { code, stdout, stderr } = await output;
  const lines = new TextDecoder().decode(stdout).trim().split("\n").map((text) => JSON.parse(text));
  assert.deepEqual([code, lines[0].result.serverInfo.name], [0, "dowse"]);
  assert.match(new TextDecoder().decode(stderr), /absent\.toml/);
});

Deno.test("the server ends when its stdout breaks", async () => {
  const child = spawnDowse(["mcp"]);
  await child.stdout.cancel();
  const stdin = child.stdin.getWriter();
  await stdin.write(line(INITIALIZE));
  const stderr = await new Response(child.stderr).text();
  assert.equal((await child.status).code, 0, stderr);
  await stdin.close().catch(() => {});
});

Deno.test("requests that are piped in just before stdin closes are answered", async () => {
  const call = { name: "read", arguments: { target: "https://example.org/" } };
  const lines = [INITIALIZE, { id: 2, method: "tools/call", params: call }].map(line);
  const { code, stdout } = await runDowse(["mcp"], { stdin: await new Blob(lines).text() });
  const ids = stdout.trim().split("\n").map((text) => JSON.parse(text).id);
  assert.deepEqual([code, ids], [0, [1, 2]]);
});

Deno.test("the server ends, and says why, when a message is too large to read", async () => {
  const { stderr } = await runDowse(["mcp"], { stdin: "x".repeat(10 * 2 ** 20 + 1) });
  assert.match(stderr, /^dowse: .*exceed.*\n$/);
});
