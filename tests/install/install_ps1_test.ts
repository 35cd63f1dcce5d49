import assert from "node:assert/strict";
import { join } from "node:path";
import { ROOT, testNeeding } from "../support/needs.ts";
import {
  AS_WINDOWS,
  installerFor,
  INSTALLERS,
  newMachine,
  PWSH,
  releaseOf,
  serveRelease,
  tinyProgram,
} from "./machine.ts";

const INSTALLER = INSTALLERS[1];
const SCRIPTS = ["install.ps1", "skill/find-dowse.ps1"].map((name) => join(ROOT, "scripts", name));

function powershell(machine, code, env) {
  return machine.run([...PWSH, "-Command", code], { env: { ...AS_WINDOWS, ...env } });
}

Deno.test("the PowerShell scripts are pure ASCII", () => {
  for (const path of SCRIPTS) assert(Deno.readFileSync(path).every((byte) => byte < 128), path);
});

testNeeding("pwsh", "the PowerShell scripts use no operator that 5.1 lacks", async () => {
  const newer = "AndAnd OrOr QuestionMark QuestionQuestion QuestionQuestionEquals QuestionDot " +
    "QuestionLBracket";
  const { stdout } = await powershell(
    newMachine(),
    `foreach ($path in $env:SCRIPTS -split '\\|') {
      $tokens = $errors = $null
      $null = [Management.Automation.Language.Parser]::ParseFile($path, [ref]$tokens, [ref]$errors)
      $errors.Count + @($tokens | Where-Object { "$($_.Kind)" -in '${newer}'.Split(' ') }).Count
    }`,
    { SCRIPTS: SCRIPTS.join("|") },
  );
  assert.deepEqual(stdout.trim().split(/\s+/), ["0", "0"]);
});

testNeeding(INSTALLER.needs, "install.ps1 under Invoke-Expression spares the session", async () => {
  const machine = newMachine(INSTALLER);
  await using server = serveRelease(await releaseOf(tinyProgram("1.0.0")));
  const { stdout } = await powershell(
    machine,
    `$script = [IO.File]::ReadAllText($env:SCRIPT)
    try { $script | Invoke-Expression } catch { "caught: $_" }
    $env:DOWSE_MIRROR = '${server.url}'
    $said = $script | Invoke-Expression
    Invoke-Expression $said[-1]
    dowse.exe --version
    "still here, with $ErrorActionPreference"`,
    { SCRIPT: installerFor("", INSTALLER) },
  );
  assert.match(stdout, /caught: .*no public address.*\ndowse 1\.0\.0\nstill here, with Continue/);
});

testNeeding(INSTALLER.needs, "install.ps1 asks for the latest or the pinned release", async () => {
  const { stderr } = await powershell(
    newMachine(INSTALLER),
    `function Invoke-WebRequest([switch]$UseBasicParsing, $TimeoutSec, $Uri) { throw "<$Uri>" }
    & $env:SCRIPT; & $env:SCRIPT -Version v1.2.3`,
    { SCRIPT: installerFor("example-owner/dowse", INSTALLER) },
  );
  assert.deepEqual(stderr.match(/<.*?>/g), [
    "<https://github.com/example-owner/dowse/releases/latest/download/SHA256SUMS>",
    "<https://github.com/example-owner/dowse/releases/download/v1.2.3/SHA256SUMS>",
  ]);
});

testNeeding(INSTALLER.needs, "install.ps1 points to install.sh on other systems", async () => {
  const { code, stderr } = await newMachine(INSTALLER).install({}, { env: { OS: undefined } });
  assert.equal(code, 1);
  assert.match(stderr, /run install\.sh/);
});
