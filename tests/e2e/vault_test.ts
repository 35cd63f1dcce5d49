import assert from "node:assert/strict";
import { join } from "node:path";
import { tempDir } from "../support/context.ts";
import { runDowse, spawnDowse } from "../support/process.ts";

const AUDIT =
  "| Claim | URL | Verdict | Evidence |\n|-|-|-|-|\n| A | https://example.org | PASS | B |\n";

Deno.test("vault keeps a run from its question to its index", async () => {
  const home = tempDir();
  const vault = (argv, stdin) => runDowse(["vault", ...argv], { home, stdin });
  const inits = await Promise.all(
    [1, 2, 3].map(() => vault(["init", "--question-file", "-"], "为什么 WAL?")),
  );
  const folders = inits.map(({ stdout }) => stdout.trimEnd());
  assert.equal(new Set(folders).size, 3);
  const [run] = folders;
  const audit = join(run, "32-self-audit-of-claude.md");
  assert.equal((await vault(["wait", audit, "--stage", "audit", "--slice", "0"])).code, 3);
  await vault(
    ["note", audit, "--type", "audit", "--author", "claude"],
    `---\ntitle: >\n  A\n  b\n---\n${AUDIT}`,
  );
  assert.equal((await vault(["wait", audit, "--stage", "audit"])).code, 0);
  assert.equal((await vault(["get", audit, "title"])).stdout, "A b\n");
  assert.equal((await vault(["score", audit])).json().trust_verdict, "reliable");
  assert.match(
    Deno.readTextFileSync((await vault(["index", run])).stdout.trimEnd()),
    /为什么 WAL\?/,
  );
  assert.equal((await vault(["status", run])).json().ok, true);
});

Deno.test("vault note, killed while it reads, leaves the old note", async () => {
  const path = join(tempDir(), "note.md");
  Deno.writeTextFileSync(path, "---\na: 1\n---\nOld.\n");
  const child = spawnDowse(["vault", "note", path, "--type", "report", "--author", "codex"]);
  const input = child.stdin.getWriter();
  // More than a pipe holds, so the write ends only once the program is reading.
  await input.write(new TextEncoder().encode("New.\n".repeat(400_000)));
  child.kill("SIGKILL");
  await child.output();
  await input.close().catch(() => {});
  assert.equal(Deno.readTextFileSync(path), "---\na: 1\n---\nOld.\n");
});
