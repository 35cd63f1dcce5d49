// find-dowse, run from a skill folder that was copied away from the checkout.
import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { delimiter, join } from "node:path";
import {
  installerFor,
  INSTALLERS,
  newMachine,
  pathWithoutDowse,
  PWSH,
  releaseOf,
  serveRelease,
  succeeded,
  tinyProgram,
  toolFolder,
} from "../install/machine.ts";
import { testNeeding } from "../support/needs.ts";
import { skillFolder } from "../support/snippets.ts";

const FINDERS = [
  { script: "find-dowse.sh", shell: ["sh"], installer: INSTALLERS[0] },
  { script: "find-dowse.ps1", shell: [...PWSH, "-File"], installer: INSTALLERS[1] },
];

for (const { script, shell, installer } of FINDERS) {
  const test = (name, body) => testNeeding(installer.needs, `${script} ${name}`, body);
  const prepare = () => {
    const machine = newMachine(installer);
    const scripts = join(machine.home, "skill", "scripts");
    cpSync(join(skillFolder("supersearch"), "scripts"), scripts, { recursive: true });
    installerFor("", installer, scripts);
    const find = (env) =>
      machine.run([...shell, join(scripts, script)], { env: { ...installer.env, ...env } });
    return { machine, find };
  };
  const onPath = (folder) => folder + delimiter + pathWithoutDowse();

  test("prefers DOWSE_BIN to PATH, and does not pass over a broken one", async () => {
    const { find } = prepare();
    const [named, other] = [1, 2].map(() => toolFolder({ dowse: "echo dowse 1.0.0" }));
    const PATH = onPath(other);
    const DOWSE_BIN = join(named, "dowse");
    assert.equal((await find({ PATH, DOWSE_BIN })).stdout, `${DOWSE_BIN}\n`);
    assert.equal((await find({ PATH })).stdout, `${join(other, "dowse")}\n`);
    const broken = await find({ PATH, DOWSE_BIN: join(named, "gone") });
    assert.deepEqual([broken.code, broken.stdout], [1, ""]);
    assert.match(broken.stderr, /Cannot use DOWSE_BIN/);
  });

  test("installs once, without skills, past another program of that name", async () => {
    const { machine, find } = prepare();
    await using server = serveRelease(await releaseOf(tinyProgram("1.0.0")));
    const PATH = onPath(toolFolder({ dowse: "echo Dowse, a network hub" }));
    for (const _ of ["installs", "finds"]) {
      const { stdout } = succeeded(await find({ PATH, DOWSE_MIRROR: server.url }));
      assert.equal(stdout, `${machine.program("dowse")}\n`);
      assert.equal(server.requests.length, 2);
    }
    assert.throws(() => Deno.statSync(join(machine.home, "calls.log")), Deno.errors.NotFound);
  });

  test("prints no path, and says what to do, when it cannot install", async () => {
    const { code, stdout, stderr } = await prepare().find();
    assert.deepEqual([code, stdout], [1, ""]);
    assert.match(stderr, /no public address yet[^]*checkout/);
  });
}
