import type { CommandNode } from "./tree.ts";

export function fishScript(nodes: CommandNode[]): string {
  return `function __dowse_is_at
    set -l at dowse
    for word in (commandline -opc)[2..-1]
        contains -- "$at $word" ${nodes.slice(1).map(({ path }) => quote(path)).join(" ")}; or break
        set at "$at $word"
    end
    test "$at" = "$argv"
end
complete -c dowse -e
complete -c xsearch -w 'dowse xsearch'
${nodes.flatMap(rules).join("\n")}
`;
}

function rules({ path, subcommands, flags, choices, openFlags }: CommandNode): string[] {
  const rule = `complete -c dowse -n '__dowse_is_at ${path}'`;
  const valueOptions = (flag: string) => {
    const values = choices.find((choice) => choice.flag === flag)?.values;
    return values ? ` -x -a ${quote(values.join(" "))}` : openFlags.includes(flag) ? " -r -F" : "";
  };
  return [
    ...subcommands.map(({ text, help }) => `${rule} -f -a ${text} -d ${quote(help)}`),
    ...flags.map(({ text, help }) =>
      `${rule} -l ${text.slice(2)}${valueOptions(text)} -d ${quote(help)}`
    ),
  ];
}

function quote(text: string): string {
  return `'${text.replace(/['\\]/g, "\\$&")}'`;
}
