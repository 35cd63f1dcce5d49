// A really compiled executable, away from the checkout: the one that DOWSE_TEST_BIN names, else
// one built from a clone by DOWSE_COMPILER. Compiling is slow, so all of its tests share this file.
import assert from "node:assert/strict";
import { join, resolve } from "node:path";
import { VERSION } from "../../lib/host/version.ts";
import { programName } from "../../scripts/release/assets.ts";
import { cloneCheckout } from "../install/checkouts.ts";
import { INSTALLERS, newMachine, releaseOf, serveRelease, succeeded } from "../install/machine.ts";
import { tempDir } from "../support/context.ts";
import { testNeeding } from "../support/needs.ts";
import { runDowse } from "../support/process.ts";
import { filesIn, SKILLS } from "../support/skills.ts";
import { PAGE_FACT, serveSmallWeb } from "../support/small_web.ts";
import { skillFolder } from "../support/snippets.ts";

const QUERY = "write-ahead logging";
const FOUR_SOURCES = ["ddg", "hn", "github", "arxiv"];

const given = Deno.env.get("DOWSE_TEST_BIN")?.replace(/.*\.[jt]s$/, "");
const BUILD_NEEDS = given ? [] : ["posix", "git", "$DOWSE_COMPILER"];

let built;

function executable() {
  return built ??= given ? copyOut(resolve(given)) : installFromClone();
}

function copyOut(path) {
  const copy = join(tempDir(), programName(Deno.build.target));
  Deno.copyFileSync(path, copy);
  return copy;
}

async function installFromClone() {
  const machine = newMachine();
  const clone = await cloneCheckout(machine);
  const env = { DOWSE_COMPILER: Deno.env.get("DOWSE_COMPILER") };
  const script = join(clone, "scripts", "install.sh");
  const { stdout } = succeeded(await machine.install({ "from-source": true }, { script, env }));
  assert.deepEqual(machine.installed(), ["dowse", "xsearch"], stdout);
  Deno.removeSync(clone, { recursive: true });
  return machine.program("dowse");
}

function smoke(name, body, needs = []) {
  testNeeding([...BUILD_NEEDS, ...needs], name, async () => await body(await executable()));
}

async function run(program, words, options) {
  return succeeded(await runDowse(words, { program, ...options }));
}

async function assertSearches(program, home) {
  await using web = serveSmallWeb(QUERY);
  const words = ["search", QUERY, "--sources", FOUR_SOURCES.join(), "--deadline", "120"];
  const receipt = (await run(program, words, { env: web.env, home })).json();
  assert.equal(receipt.status, "ok", JSON.stringify(receipt.sources));
  assert.deepEqual(
    receipt.results.flatMap(({ sources }) => sources).sort(),
    FOUR_SOURCES.toSorted(),
  );
}

async function assertExtracts(program, home) {
  await using web = serveSmallWeb(QUERY);
  const words = ["extract", web.pageUrl, "--format", "json"];
  const page = (await run(program, words, { env: web.env, home })).json();
  assert.equal(page.title, "Write-ahead logging");
  assert(page.markdown.includes(PAGE_FACT) && !page.markdown.includes("About us"), page.markdown);
}

smoke("the executable gives its version", async (program) => {
  assert.equal((await run(program, ["--version"])).stdout, `dowse ${VERSION}\n`);
});

smoke("the executable searches four sources", assertSearches);

smoke("the executable extracts a page", assertExtracts);

smoke("the executable keeps a note in the vault", async (program) => {
  const home = tempDir();
  const vault = (words, stdin) => run(program, ["vault", ...words], { home, stdin });
  const folder = (await vault(["init", "--question", "为什么 is the log growing?"])).stdout.trim();
  const note = join(folder, "10-report-claude.md");
  await vault(["note", note, "--type", "report", "--author", "claude"], "Long readers.");
  assert.equal((await vault(["get", note, "author-model"])).stdout, "claude\n");
});

smoke("the executable holds every file of every skill", async (program) => {
  const dir = tempDir();
  await run(program, ["skills", "install", "--dir", dir]);
  for (const skill of SKILLS) {
    const { ".dowse-skill.json": _, ...files } = filesIn(join(dir, skill));
    assert.deepEqual(files, filesIn(skillFolder(skill)));
  }
});

for (const installer of INSTALLERS) {
  // On Windows the release workflow runs install.ps1 itself.
  const needs = [...installer.needs, ...installer.suffix ? ["linux"] : []];
  smoke(`${installer.script} installs it from a release server`, async (program) => {
    const machine = newMachine(installer);
    Deno.mkdirSync(join(machine.home, ".claude"));
    const release = await releaseOf(Deno.readFileSync(program), [installer.target], 0);
    await using server = serveRelease(release);
    succeeded(await machine.install({ mirror: server.url }));
    const skill = join(machine.home, ".claude", "skills", "supersearch", "SKILL.md");
    assert(Deno.statSync(skill).isFile);

    Deno.truncateSync(release.archives[installer.target], 1_000_000);
    assert.match((await machine.install({ mirror: server.url })).stderr, /its checksum is/);
    await assertSearches(machine.program("dowse"), machine.home);
    await assertExtracts(machine.program("dowse"), machine.home);
    const help = await run(machine.program("xsearch"), ["extract", "--help"]);
    assert.match(help.stdout, /dowse xsearch extract/);

    succeeded(await machine.install({ uninstall: true }));
    assert.deepEqual(machine.installed(), []);
    assert.throws(() => Deno.statSync(skill), Deno.errors.NotFound);
  }, needs);
}
