// Every dowse command line that a reader is shown must parse against the real table of commands.
import assert from "node:assert/strict";
import { join } from "node:path";
import { parseCommandLine, takesValue } from "../../lib/cli/args.ts";
import { root } from "../../lib/cli/root.ts";
import { findCommand } from "../../lib/cli/run.ts";
import { readTextFileIfExists } from "../../lib/host/files.ts";
import { ROOT } from "../support/needs.ts";
import { markdownIn } from "../support/skills.ts";
import { snippetsOf } from "../support/snippets.ts";

const PROGRAM =
  /(?:^|[|;&(]|\btask(?: -q)?|\bthen|\belse|\bdo|\bif|--) *(?:\w+=\S* +)*(dowse|"\$DOWSE"|\$Dowse|xsearch) +/gm;
const WORD =
  / *(?:"((?:[^"\\]|\\.)*)"|'([^']*)'|((?:[^\s"'|;&<>()#]|(?<=\S)[|#](?=\S))(?:[^\s;)]*[^\s;)|&])?))/y;
/** A variable, or a name in capitals that stands for a value. */
const PLACEHOLDER = /^(\$|[A-Z_]+…?$|…$|\.\.\.$)/;

/** The arguments of each dowse command in some shell code, up to its first operator. */
function commandsIn(code) {
  const text = code.replace(/[\\`]\n/g, " ").replace(/^\$ /gm, "").replaceAll("\\|", "|");
  return [...text.matchAll(PROGRAM)].map((match) => {
    const words = match[1] === "xsearch" ? ["xsearch"] : [];
    WORD.lastIndex = match.index + match[0].length;
    for (let word; (word = WORD.exec(text));) {
      words.push(word[1] ?? word[2] ?? word[3].replace(/^\[+|\]+$/g, ""));
    }
    return words;
  }).filter(([first]) => first && !/^(\d|X\.Y|=)/.test(first));
}

/** `a|b` in a synopsis stands for one line with each. */
function alternatives(words) {
  const at = words.findIndex((word) => /^[\w-]+(\|[\w-]+)+$/.test(word));
  if (at < 0) return [words];
  return words[at].split("|").flatMap((word) => alternatives(words.with(at, word)));
}

/** Throws unless the command and its flags exist. Prose may name a flag without its value. */
async function check(words, { inProse }) {
  if (PLACEHOLDER.test(words[0])) return;
  const named = words[0] === "help" ? words.slice(1) : words;
  const end = named.findIndex((word) => PLACEHOLDER.test(word) || word.startsWith("-"));
  const { command, rest } = await findCommand(end < 0 ? named : named.slice(0, end));
  const flags = { ...command.flags, help: { short: "h" } };
  const flagOf = (word) => word?.startsWith("--") ? flags[word.slice(2)] : undefined;
  const sample = (flag) => flag.choices?.[0] ?? "value";
  const filled = [...rest, ...end < 0 ? [] : named.slice(end)].flatMap((word, i, all) => {
    const [flag, previous] = [flagOf(word), flagOf(all[i - 1])];
    if (previous?.choices && PLACEHOLDER.test(word)) return [sample(previous)];
    const lacksValue = flag && takesValue(flag) && (all[i + 1] ?? "--").startsWith("--");
    return inProse && lacksValue ? [word, sample(flag)] : [word];
  });
  parseCommandLine(filled, flags);
}

/** Each fault as `where: command: reason`, and how many command lines there were. */
async function faultsIn(pieces) {
  const lines = pieces.flatMap(({ code, ...piece }) =>
    commandsIn(code).flatMap(alternatives).map((words) => ({ words, ...piece }))
  );
  const faults = [];
  for (const { words, where, inProse } of lines) {
    await check(words, { inProse })
      .catch(({ message }) => faults.push(`${where}: ${words.join(" ")}: ${message}`));
  }
  return { faults, count: lines.length };
}

function codeIn([where, markdown]) {
  const blocks = snippetsOf(markdown).map(({ language, code }) =>
    /^(sh|bash|powershell)$/.test(language)
      ? code
      : code.match(/^\$ .*|^dowse [a-z].*/gm)?.join("\n")
  );
  const spans = markdown.replace(/```[^]*?```/g, "").matchAll(/`([^`]+)`/g);
  return [
    ...blocks.filter(Boolean).map((code) => ({ where, code })),
    ...[...spans].map(([, code]) => ({ where, code: code.replace(/\s+/g, " "), inProse: true })),
  ];
}

async function examplesBelow(command, where) {
  const examples = command.examples.map((code) => ({ where, code }));
  assert(examples.length, `${where} has no examples`);
  for (const [name, entry] of Object.entries(command.subcommands ?? {})) {
    examples.push(...await examplesBelow((await entry.load()).command, `${where} ${name}`));
  }
  return examples;
}

const SHOWN = {
  "the skills": () => markdownIn("skills").flatMap(codeIn),
  "the docs and the README": () =>
    [...markdownIn("docs"), ["README.md", readTextFileIfExists(join(ROOT, "README.md")) ?? ""]]
      .flatMap(codeIn),
  "--help": () => examplesBelow(root, "dowse"),
};

for (const [name, pieces] of Object.entries(SHOWN)) {
  Deno.test(`every command line in ${name} parses`, async () => {
    const { faults, count } = await faultsIn(await pieces());
    assert.deepEqual(faults, []);
    assert(count >= 20, `only ${count} command lines were found`);
  });
}

Deno.test("the check notices a wrong command, flag or value in each way of writing one", async () => {
  const wrong = [
    "dowse serch sqlite",
    "dowse cache stats|purge",
    `X="$("$DOWSE" vault init \\\n  --questoin-file q.txt)"`,
    "$x = & $Dowse search --query-file q.txt --format yaml",
    `echo "a | b" | DOWSE_ASCII=1 dowse search "a; b" --deadline`,
    "deno task dowse extract [--whol]",
    "xsearch extract --nope",
  ];
  for (const code of wrong) assert.equal((await faultsIn([{ code }])).faults.length, 1, code);
});
