import { takesValue } from "../args.ts";
import type { Command } from "../command.ts";
import { root } from "../root.ts";

export interface Word {
  readonly text: string;
  readonly help: string;
}

/** What can follow one command. */
export interface CommandNode {
  /** Such as `dowse vault get`. */
  readonly path: string;
  readonly subcommands: readonly Word[];
  readonly flags: readonly Word[];
  /** The flags that have a fixed set of values. */
  readonly choices: readonly { flag: string; values: readonly string[] }[];
  /** The flags whose value is free text or a file. */
  readonly openFlags: readonly string[];
}

/** Every command, parents first. This loads the code of all of them. */
export async function commandNodes(
  path = "dowse",
  command: Command = root,
): Promise<CommandNode[]> {
  const entries = Object.entries(command.subcommands ?? {});
  const flags = Object.entries(command.flags).map(([name, flag]) => ({ text: `--${name}`, flag }));
  const nodes: CommandNode[] = [{
    path,
    subcommands: entries.map(([text, { summary }]) => ({ text, help: firstSentence(summary) })),
    flags: [
      ...flags.map(({ text, flag }) => ({ text, help: firstSentence(flag.help) })),
      { text: "--help", help: "Show the help" },
    ],
    choices: flags.flatMap(({ text, flag }) =>
      flag.choices ? [{ flag: text, values: flag.choices }] : []
    ),
    openFlags: flags.filter(({ flag }) => takesValue(flag) && !flag.choices).map(({ text }) =>
      text
    ),
  }];
  for (const [name, entry] of entries) {
    nodes.push(...await commandNodes(`${path} ${name}`, (await entry.load()).command));
  }
  return nodes;
}

function firstSentence(help: string): string {
  return help.split(/\.\s|\n/, 1)[0] ?? help;
}

/** One word of bash or zsh code. */
export function shellWord(text: string): string {
  return `'${text.replaceAll("'", `'\\''`)}'`;
}
