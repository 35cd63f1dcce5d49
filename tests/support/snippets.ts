// Runs a skill's fenced blocks as written, in a real shell.
import { delimiter, join } from "node:path";
import { tempDir } from "./context.ts";
import { findProgram, ROOT } from "./needs.ts";
import { childEnv, dowseCommand } from "./process.ts";

/** The language of the blocks that each shell runs. */
export const SHELLS = { bash: "sh", zsh: "sh", pwsh: "powershell" };

/** Every fenced block: `{ language, code, heading, line }`, with the heading that it is under. */
export function snippetsOf(markdown) {
  const snippets = [];
  let heading = "", open;
  for (const [i, line] of markdown.split(/\r?\n/).entries()) {
    if (open && line.trim() === open.fence) open = undefined;
    else if (open) snippets.at(-1).code += `${line.slice(open.indent)}\n`;
    else {
      heading = /^#+ (.+)/.exec(line)?.[1] ?? heading;
      const [, indent, fence, language] = /^( *)(`{3,})(\w*)$/.exec(line) ?? [];
      if (!fence) continue;
      open = { fence, indent: indent.length };
      snippets.push({ language, code: "", heading, line: i + 1 });
    }
  }
  return snippets;
}

export function skillFolder(skill) {
  return join(ROOT, "skills", skill);
}

/** The blocks of one of a skill's files that `shell` runs. */
export function skillSnippets(skill, shell, file = "SKILL.md") {
  return snippetsOf(Deno.readTextFileSync(join(skillFolder(skill), file)))
    .filter(({ language }) => language === SHELLS[shell]);
}

const END = "<<end of block>>";

// Each driver reads a block's path from a line of stdin, runs it, and marks the end of both outputs.
const POSIX_DRIVER = `set -u
while IFS= read -r block_path; do
  block_failed=0
  trap 'block_failed=$?' ERR
  . "$block_path" </dev/null
  block_code=$?
  trap - ERR
  [ "$block_code" -ne 0 ] || block_code=$block_failed
  echo; echo "$block_code:${END}"; echo ":${END}" >&2
done`;

const POWERSHELL_DRIVER = `Set-StrictMode -Version Latest
$ErrorActionPreference = 'Stop'
while ($blockPath = [Console]::In.ReadLine()) {
  $global:LASTEXITCODE = 0
  try { . $blockPath | ForEach-Object { [Console]::Out.WriteLine("$_") } }
  catch { [Console]::Error.WriteLine("$_"); $global:LASTEXITCODE = 99 }
  [Console]::Out.WriteLine("\`n$($global:LASTEXITCODE):${END}"); [Console]::Error.WriteLine(":${END}")
}`;

/**
 * A shell in a scratch folder, with the program under test on PATH as `dowse` and SKILL_DIR and
 * DOWSE ($SkillDir, $Dowse) set. Use it with `await using`; it needs a POSIX system.
 *
 * `run(code)` gives `{ code, stdout, stderr }`, and variables last from one call to the next. An
 * unset variable is an error. In bash and zsh any failed command fails the block; in PowerShell an
 * error or the last program does.
 *
 * Options: `skill`, `env`, `home`, `files` (name to text, in the folder) and `programs` (name to
 * the text of a `sh` script, on PATH).
 */
export async function openShell(shell, options = {}) {
  const { skill = "", env = {}, home = tempDir(), files = {}, programs = {} } = options;
  const [cwd, bin] = [tempDir(), tempDir()];
  const dowse = `exec ${dowseCommand().map(quoted).join(" ")} "$@"`;
  for (const [name, script] of Object.entries({ dowse, ...programs })) {
    Deno.writeTextFileSync(join(bin, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  }
  for (const [name, text] of Object.entries(files)) Deno.writeTextFileSync(join(cwd, name), text);
  const isPowerShell = shell === "pwsh";
  const script = (name, text) => {
    const path = join(bin, `${name}.${isPowerShell ? "ps1" : "sh"}`);
    Deno.writeTextFileSync(path, text);
    return path;
  };
  const driver = script("driver", isPowerShell ? POWERSHELL_DRIVER : POSIX_DRIVER);
  const child = new Deno.Command(findProgram(shell), {
    args: isPowerShell ? ["-NoProfile", "-NonInteractive", "-File", driver] : [driver],
    cwd,
    clearEnv: true,
    env: childEnv(home, {
      PATH: bin + delimiter + Deno.env.get("PATH"),
      LANG: "C.UTF-8",
      POWERSHELL_TELEMETRY_OPTOUT: "1",
      POWERSHELL_UPDATECHECK: "Off",
      DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: "1",
      ...env,
    }),
    stdin: "piped",
    stdout: "piped",
    stderr: "piped",
  }).spawn();
  const input = child.stdin.getWriter();
  const readers = [child.stdout, child.stderr].map((stream) =>
    stream.pipeThrough(new TextDecoderStream()).getReader()
  );
  let count = 0;
  async function run(code) {
    await input.write(new TextEncoder().encode(`${script(`block-${++count}`, code)}\n`));
    const [out, stderr] = await Promise.all(readers.map(readToEnd));
    const [, stdout, status] = /^([^]*)\n(\d+)$/.exec(out) ?? [];
    if (!status) throw new Error(`${shell} exited in this block:\n${code}\n${out}\n${stderr}`);
    return { code: Number(status), stdout, stderr };
  }
  const [folder, program] = [skillFolder(skill), join(bin, "dowse")];
  await run(
    isPowerShell
      ? `$SkillDir = '${folder.replaceAll("'", "''")}'; $Dowse = '${program.replaceAll("'", "''")}'`
      : `SKILL_DIR=${quoted(folder)} DOWSE=${quoted(program)}`,
  );
  return {
    cwd,
    home,
    run,
    async [Symbol.asyncDispose]() {
      await input.close().catch(() => {});
      await child.status;
      await Promise.all(readers.map((reader) => reader.cancel()));
    },
  };
}

async function readToEnd(reader) {
  let text = "";
  while (!text.includes(`:${END}\n`)) {
    const { value, done } = await reader.read();
    if (done) return text;
    text += value;
  }
  return text.slice(0, text.indexOf(`:${END}\n`));
}

function quoted(word) {
  return `'${word.replaceAll("'", `'\\''`)}'`;
}
