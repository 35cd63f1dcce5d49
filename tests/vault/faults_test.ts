import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { dowse, tempDir } from "../support/context.ts";
import { testNeeding } from "../support/needs.ts";
import { killedWriting, onFullDisk } from "../support/write_faults.ts";

const AUDIT = "| Claim | URL | Verdict | Evidence |\n|-|-|-|-|\n| A | B | PASS | C |\n";
const FILES = {
  "question.txt": "Why?\n",
  "00-index.md": "---\nnote-type: index\n---\nOld index.\n",
  "10-report-claude.md": "---\nnote-type: report\n---\nOld report.\n",
  "30-audit-of-claude-by-codex.md": `---\nnote-type: audit\n---\n${AUDIT}`,
};

/** Each kind of write, as a command line for the run in `folder`. */
function writesIn(folder) {
  const [question, , report, audit] = Object.keys(FILES).map((name) => join(folder, name));
  const awaited = join(folder, "20-report-codex.md");
  return {
    init: ["init", "--question", "Why?"],
    note: ["note", report, "--type", "report", "--author", "claude", "--body-file", question],
    score: ["score", audit],
    index: ["index", folder],
    brief: ["brief", awaited, "--prompt", question],
    wait: ["wait", awaited, "--stage", "research", "--slice", "0"],
    "wait --give-up": ["wait", awaited, "--stage", "research", "--give-up"],
  };
}

const USUAL_CODES = { wait: 3, "wait --give-up": 1 };

/** The run is as it was after `fault`, and the same command then works. */
async function survives(kind, fault) {
  const folder = tempDir();
  for (const [name, text] of Object.entries(FILES)) {
    Deno.writeTextFileSync(join(folder, name), text);
  }
  const argv = ["vault", ...writesIn(folder)[kind]];
  const options = { home: tempDir() };
  await fault(argv, options);
  const left = readdirSync(folder, { recursive: true })
    .filter((name) => name !== ".work" && !basename(name).startsWith(".dowse-tmp-"))
    .map((name) => [name, Deno.readTextFileSync(join(folder, name))]);
  assert.deepEqual(Object.fromEntries(left), FILES);
  const again = await dowse(argv, options);
  assert.equal(again.code, USUAL_CODES[kind] ?? 0, again.stderr);
  if (kind !== "init") return;
  assert.equal(Deno.readTextFileSync(join(again.stdout.trim(), "question.txt")), "Why?\n");
}

for (const kind of Object.keys(writesIn(""))) {
  testNeeding("posix", `vault ${kind}, killed while it writes, loses nothing`, () => {
    return survives(kind, killedWriting);
  });

  Deno.test(`vault ${kind} reports a full disk, and loses nothing`, () => {
    return survives(kind, async (argv, options) => {
      const { code, stdout, stderr } = await onFullDisk(argv, options);
      assert.deepEqual([code, stdout], [kind.startsWith("wait") ? 2 : 1, ""]);
      assert.match(stderr, /no space left[^]*Free some disk space/);
    });
  });
}

Deno.test("vault wait takes a run that runid has only named, but no other missing folder", async () => {
  const env = { DOWSE_VAULT: join(tempDir(), "vault") };
  const wait = (folder) =>
    dowse(["vault", "wait", join(folder, "a.md"), "--stage", "audit", "--slice", "0"], { env });
  assert.equal((await wait(join(env.DOWSE_VAULT, "2026-01-02-why-0a1b2c3d"))).code, 3);
  assert.equal((await wait(join(tempDir(), "mistyped"))).code, 2);
});
