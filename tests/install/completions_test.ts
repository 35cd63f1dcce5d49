// Each script is loaded into its real shell, which is then asked what it would offer.
import assert from "node:assert/strict";
import { delimiter, join } from "node:path";
import { root } from "../../lib/cli/root.ts";
import { dowse } from "../support/context.ts";
import { testNeeding } from "../support/needs.ts";
import { newMachine, pathWithoutDowse, PWSH, succeeded, toolFolder } from "./machine.ts";

const CASES = [
  ["dowse ", Object.keys(root.subcommands)],
  ["dowse sk", ["skills"]],
  ["dowse skills ", ["install", "list", "uninstall"]],
  ["dowse skills install --fo", ["--force", "--format"]],
  ["dowse skills list --fo", ["--format"]],
  ["dowse skills list supersearch --format ", ["human", "json"]],
  ["dowse search skills --format j", ["json"]],
  ["dowse search --query-file sampl", ["sample.md"]],
  ["dowse verify sampl", ["sample.md"]],
  ["xsearch extract --whol", ["--whole"]],
];

// Each reads the lines to complete from the file `lines`, and prints one line of offers for each.
const DRIVERS = {
  // Readline itself adds the file names when the function offers nothing.
  bash: [
    "bash",
    "-c",
    `source script; while IFS= read -r line; do
      read -ra COMP_WORDS <<< "$line"; [[ $line == *' ' ]] && COMP_WORDS+=('')
      COMP_CWORD=$((\${#COMP_WORDS[@]} - 1))
      [[ $(complete -p "$COMP_WORDS") == *'-o default -F _dowse'* ]] && _dowse "$COMP_WORDS"
      echo "\${COMPREPLY[*]:-$(compgen -f -- "\${COMP_WORDS[COMP_CWORD]}")}"
    done < lines`,
  ],
  // zsh completes only in its line editor, so an inner shell runs on a terminal and gets a Tab.
  zsh: [
    "zsh",
    "-fc",
    `cat > setup <<'END'
      autoload compinit; compinit -uD; source ./script
      compadd() { local -a found; builtin compadd -O found "$@"; offers+=($found); builtin compadd "$@" }
      report() { offers=(); zle complete-word; print -r -- \${(u)offers} >> offers; BUFFER= }
      zle -N report; bindkey '^T' report; print ready-$((1 + 1))
END
    zmodload zsh/zpty; zpty inner zsh -fi
    zpty -w inner 'source ./setup'; zpty -r inner seen '*ready-2*'
    while IFS= read -r line; do zpty -wn inner "$line"$'\\x14'; done < lines
    zpty -w inner 'print done-$((1 + 1))'; zpty -r inner seen '*done-2*'; zpty -d; cat offers`,
  ],
  fish: [
    "fish",
    "-c",
    `source script; while read -l line; echo (complete -C "$line" | string split -f1 \\t); end < lines`,
  ],
  powershell: [
    ...PWSH,
    "-Command",
    `Get-Content script | Out-String | Invoke-Expression
    Get-Content lines | ForEach-Object {
      "$((TabExpansion2 $_ $_.Length).CompletionMatches | ForEach-Object ListItemText)"
    }`,
  ],
};

for (const [shell, driver] of Object.entries(DRIVERS)) {
  testNeeding(
    ["posix", driver[0]],
    `completions ${shell} offers what the table holds`,
    async () => {
      const machine = newMachine();
      const cwd = toolFolder({ dowse: "", xsearch: "", "sample.md": "" });
      Deno.writeTextFileSync(join(cwd, "script"), (await dowse(["completions", shell])).stdout);
      Deno.writeTextFileSync(join(cwd, "lines"), CASES.map(([line]) => `${line}\n`).join(""));
      const env = { PATH: cwd + delimiter + pathWithoutDowse(), TERM: "xterm" };
      const { stdout, stderr } = succeeded(await machine.run(driver, { cwd, env }));
      assert.equal(stderr, "");
      const offered = stdout.split("\n").map((line) => line.split(" ").sort());
      assert.deepEqual(
        CASES.map(([line], i) => [line, offered[i]]),
        CASES.map(([line, expected]) => [line, expected.toSorted()]),
      );
    },
  );
}

Deno.test("completions suggests the nearest shell for a mistyped one", async () => {
  const { code, stdout, stderr } = await dowse(["completions", "bsh"]);
  assert.deepEqual([code, stdout], [2, ""]);
  assert.match(stderr, /bash|zsh/);
});
