import { type CommandNode, shellWord, type Word } from "./tree.ts";

/** Works when evaluated, and as a file named `_dowse` on `fpath`. */
export function zshScript(nodes: CommandNode[]): string {
  return `#compdef dowse xsearch
_dowse() {
  local at=dowse flag=$words[CURRENT-1] word
  local -a subcommands flags
  [[ $words[1]:t == xsearch ]] && at='dowse xsearch'
  for word in "\${(@)words[2,CURRENT-1]}"; do
    case "$at $word" in
      ${nodes.slice(1).map(({ path }) => shellWord(path)).join(" | ")}) at="$at $word" ;;
      *) break ;;
    esac
  done
  compset -P 1 '--*=' && flag=\${IPREFIX%=}
  case "$at $flag" in
${nodes.flatMap(valueCases).join("\n")}
  esac
  case $at in
${nodes.map(wordsCase).join("\n")}
  esac
  if [[ $PREFIX == -* ]]; then
    _describe flag flags
  else
    _describe command subcommands || _files
  fi
}
if [[ $funcstack[1] == _dowse ]]; then _dowse "$@"; else compdef _dowse dowse xsearch; fi
`;
}

function wordsCase({ path, subcommands, flags }: CommandNode): string {
  const list = (words: readonly Word[]) =>
    words.map(({ text, help }) => shellWord(`${text}:${help}`)).join(" ");
  return `    ${shellWord(path)}) subcommands=(${list(subcommands)}) flags=(${list(flags)}) ;;`;
}

function valueCases({ path, choices, openFlags }: CommandNode): string[] {
  const line = (flag: string, action: string) =>
    `    ${shellWord(`${path} ${flag}`)}) ${action}; return ;;`;
  return [
    ...choices.map(({ flag, values }) =>
      line(flag, `compadd -- ${values.map(shellWord).join(" ")}`)
    ),
    ...openFlags.map((flag) => line(flag, "_files")),
  ];
}
