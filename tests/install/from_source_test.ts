// Installing from a clone, where Deno's runtime cannot be had. tests/smoke/ has the compiled case.
import assert from "node:assert/strict";
import { join } from "node:path";
import { listFolder } from "../../lib/host/files.ts";
import { VERSION } from "../../lib/host/version.ts";
import settings from "../../scripts/release/settings.json" with { type: "json" };
import { tempDir } from "../support/context.ts";
import { ROOT, testNeeding } from "../support/needs.ts";
import { cacheBuildTools, cloneCheckout } from "./checkouts.ts";
import { BASIC_TOOLS, INSTALLERS, newMachine, succeeded, toolFolder } from "./machine.ts";

const NO_RUNTIME = { DENORT_BIN: join(ROOT, "no-such-runtime") };

/** The worker must be beside main.js, and node:module would slow every start. */
function assertLeanBundle(folder) {
  const scripts = listFolder(folder).map(({ name }) => name).filter((name) => name.endsWith(".js"));
  assert(scripts.includes("parse_worker.js"));
  const isEager = (name) => /from ?"node:module"/.test(Deno.readTextFileSync(join(folder, name)));
  assert.deepEqual(scripts.filter(isEager), []);
}

testNeeding(["posix", "git"], "install.sh --from-source works with only Node", async () => {
  const machine = newMachine();
  const clone = await cloneCheckout(machine);
  const npx = `[ "$1 $2" = "--yes deno@${settings.deno}" ] && shift 2 && exec "$REAL_DENO" "$@"`;
  const PATH = toolFolder({ npx }, BASIC_TOOLS);
  const env = { ...NO_RUNTIME, PATH, REAL_DENO: Deno.execPath() };
  Deno.mkdirSync(join(machine.bin, ".dowse-bundle.old"), { recursive: true });
  const options = { script: "scripts/install.sh", cwd: clone, env };
  const { stdout } = succeeded(await machine.install({ "from-source": true }, options));
  assert.match(stdout, /Could not compile a single executable[^]*as a bundle/);
  const [bundle, ...others] = machine.installed();
  assert.deepEqual(others, ["dowse", "xsearch"]);
  assertLeanBundle(join(machine.bin, bundle));

  Deno.removeSync(clone, { recursive: true });
  Deno.writeTextFileSync(join(machine.home, "deno.json"), "{ a project's broken config");
  const bare = { env: { PATH: tempDir(), DENO_DIR: tempDir() } };
  const run = async (name, ...words) =>
    succeeded(await machine.run([machine.program(name), ...words], bare)).stdout;
  assert.equal(await run("dowse", "--version"), `dowse ${VERSION}\n`);
  assert.match(await run("dowse", "extract", "deno.json"), /broken config/);
  assert.match(await run("xsearch", "--version"), /\d+\.\d+/);

  succeeded(await machine.install({ uninstall: true }));
  assert.deepEqual(machine.installed(), []);
});

testNeeding(["posix", "pwsh"], "install.ps1 -FromSource falls back to a bundle", async () => {
  await cacheBuildTools();
  const machine = newMachine(INSTALLERS[1]);
  const PATH = toolFolder({ deno: `exec "$REAL_DENO" "$@"` }, BASIC_TOOLS);
  const env = { ...NO_RUNTIME, PATH, REAL_DENO: Deno.execPath() };
  const flags = { "from-source": true, "no-skills": true };
  const { stdout } = succeeded(await machine.install(flags, { env }));
  assert.match(stdout, new RegExp(`as a bundle[^]*Installed dowse ${VERSION} at .*dowse\\.cmd`));
  assert.deepEqual(machine.installed(), [
    ".dowse-bundle",
    ".dowse-installed",
    "dowse.cmd",
    "xsearch.cmd",
  ]);
});

testNeeding(
  "posix",
  "install.sh --from-source says so when it has no Deno and no Node",
  async () => {
    const machine = newMachine();
    const env = { PATH: toolFolder({}, BASIC_TOOLS) };
    const { code, stderr } = await machine.install({ "from-source": true }, { env });
    assert.equal(code, 1);
    assert.match(stderr, /needs Deno .* or Node/);
    assert.deepEqual(machine.installed(), []);
  },
);
