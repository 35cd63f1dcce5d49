import assert from "node:assert/strict";
import { delimiter, join } from "node:path";
import { ROOT, testNeeding } from "../support/needs.ts";
import {
  BASIC_TOOLS,
  installerFor,
  INSTALLERS,
  newMachine,
  pathWithoutDowse,
  releaseOf,
  serveCutOff,
  serveRelease,
  succeeded,
  tinyProgram,
  toolFolder,
} from "./machine.ts";

const SCRIPT = join(ROOT, "scripts", "install.sh");

async function localArchive() {
  return (await releaseOf(tinyProgram("1.0.0"))).archives[Deno.build.target];
}

/** Runs a stamped installer on a pretended system, with a curl that serves a local release. */
async function installOn({ system, cpu, ldd = "GNU libc", arm = 0 }, flags = {}) {
  const tools = toolFolder({
    uname: `[ "$1" = -s ] && echo ${system} || echo ${cpu}`,
    ldd: `echo ${ldd} >&2; exit 1`,
    sysctl: `echo ${arm}`,
    curl: `while [ "$1" != --output ]; do shift; done
      echo "$3" > "$HOME/url"; cp "$RELEASE/\${3##*/}" "$2"`,
  });
  const machine = newMachine();
  const { folder } = await releaseOf(tinyProgram("1.2.3"));
  const result = await machine.install(flags, {
    script: installerFor("example-owner/dowse", INSTALLERS[0]),
    env: { PATH: tools + delimiter + pathWithoutDowse(), RELEASE: folder },
  });
  return { ...result, url: () => Deno.readTextFileSync(join(machine.home, "url")).trim() };
}

testNeeding("posix", "install.sh downloads the archive for the platform and version", async () => {
  const releases = "https://github.com/example-owner/dowse/releases";
  for (
    const [platform, target] of [
      [{ system: "Linux", cpu: "x86_64" }, "x86_64-unknown-linux-gnu"],
      [{ system: "Linux", cpu: "aarch64" }, "aarch64-unknown-linux-gnu"],
      [{ system: "Darwin", cpu: "x86_64" }, "x86_64-apple-darwin"],
      [{ system: "Darwin", cpu: "arm64", arm: 1 }, "aarch64-apple-darwin"],
      [{ system: "Darwin", cpu: "x86_64", arm: 1 }, "aarch64-apple-darwin"],
    ]
  ) {
    const url = succeeded(await installOn(platform)).url();
    assert.equal(url, `${releases}/latest/download/dowse-${target}.tar.gz`);
  }
  const pinned = await installOn({ system: "Linux", cpu: "amd64" }, { version: "1.2.3" });
  assert(succeeded(pinned).url().startsWith(`${releases}/download/v1.2.3/dowse-`));
});

testNeeding("posix", "install.sh names a platform that has no release", async () => {
  for (
    const [platform, message] of [
      [{ system: "Linux", cpu: "x86_64", ldd: "musl libc" }, /Linux with musl/],
      [{ system: "FreeBSD", cpu: "amd64" }, /Cannot install on FreeBSD/],
      [{ system: "MINGW64_NT-10.0", cpu: "x86_64" }, /install\.ps1/],
    ]
  ) {
    const { code, stderr } = await installOn(platform);
    assert.equal(code, 1);
    assert.match(stderr, message);
  }
});

testNeeding(["posix", "wget", "shasum"], "install.sh makes do with wget and shasum", async () => {
  const release = await releaseOf(tinyProgram("1.0.0"));
  const env = { PATH: toolFolder({}, [...BASIC_TOOLS, "wget", "shasum"]) };
  await using whole = serveRelease(release);
  await using cut = serveCutOff(release);
  succeeded(await newMachine().install({ mirror: whole.url }, { env }));
  assert.match(
    (await newMachine().install({ mirror: cut.url }, { env })).stderr,
    /Cannot download/,
  );
});

testNeeding("posix", "install.sh installs nothing that it cannot verify", async () => {
  const machine = newMachine();
  const env = { PATH: toolFolder({}, BASIC_TOOLS) };
  const { code, stderr } = await machine.install({ archive: await localArchive() }, { env });
  assert.equal(code, 1);
  assert.match(stderr, /neither sha256sum nor shasum/);
  assert.deepEqual(machine.installed(), []);
});

testNeeding(
  "posix",
  "install.sh writes an xsearch that passes its arguments unchanged",
  async () => {
    const machine = newMachine();
    succeeded(await machine.install({ archive: await localArchive() }));
    const { stdout } = await machine.run([machine.program("xsearch"), `"a" $(b) 中文`, "", "3"]);
    assert.equal(stdout, `<xsearch><"a" $(b) 中文><><3>`);
  },
);

for (const shell of ["bash", "zsh", "fish"]) {
  testNeeding(
    ["posix", shell],
    `install.sh prints a PATH line that works in ${shell}`,
    async () => {
      const machine = newMachine();
      const env = { SHELL: `/bin/${shell}` };
      const { stdout } = succeeded(
        await machine.install({ archive: await localArchive() }, { env }),
      );
      const line = stdout.trim().split("\n").at(-1);
      const found = await machine.run([shell, "-c", `${line}\ndowse --version`]);
      assert.equal(found.stdout, "dowse 1.0.0\n", found.stderr);
    },
  );
}

testNeeding("posix", "install.sh warns when another dowse hides the new one", async () => {
  const machine = newMachine();
  const PATH = [toolFolder({ dowse: "" }), machine.bin, pathWithoutDowse()].join(delimiter);
  const { stdout } = await machine.install({ archive: await localArchive() }, { env: { PATH } });
  assert.match(stdout, /comes earlier on your PATH/);
});

testNeeding("posix", "install.sh runs from a pipe, and does nothing if cut off there", async () => {
  const machine = newMachine();
  const command = ["/bin/sh", "-s", "--", `--archive=${await localArchive()}`];
  const text = Deno.readTextFileSync(SCRIPT).trimEnd();
  for (const lost of [1, 4, 8, 200, text.length >> 1]) {
    await machine.run(command, { stdin: text.slice(0, -lost) });
    assert.deepEqual(machine.installed(), []);
  }
  succeeded(await machine.run(command, { stdin: text }));
  assert.deepEqual(machine.installed(), ["dowse", "xsearch"]);
});

testNeeding("posix", "install.sh exits 2 for an unknown option or a missing value", async () => {
  for (const words of [["--frobnicate"], ["--dir"], ["--dir", "--no-skills"], ["--version="]]) {
    const { code, stderr } = await newMachine().run(["/bin/sh", SCRIPT, ...words]);
    assert.equal(code, 2);
    assert.match(stderr, /Unknown option|needs a value/);
  }
});

testNeeding("shellcheck", "the shell scripts pass shellcheck", async () => {
  const scripts = [SCRIPT, join(ROOT, "scripts", "skill", "find-dowse.sh")];
  succeeded(await newMachine().run(["shellcheck", "--shell=sh", ...scripts]));
});
