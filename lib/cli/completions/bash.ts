import { type CommandNode, shellWord, type Word } from "./tree.ts";

/** Keeps to bash 3.2, which macOS ships. With nothing to offer, bash completes file names. */
export function bashScript(nodes: CommandNode[]): string {
  return `_dowse() {
  local typed=\${COMP_WORDS[COMP_CWORD]} previous=\${COMP_WORDS[COMP_CWORD-1]}
  local path=dowse commands= flags= offers= word
  [[ \${1##*/} == xsearch ]] && path='dowse xsearch'
  # bash splits --flag=value into three words.
  [[ $typed == = ]] && typed=
  [[ $previous == = ]] && previous=\${COMP_WORDS[COMP_CWORD-2]}
  for word in "\${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    case "$path $word" in
      ${nodes.slice(1).map(({ path }) => shellWord(path)).join(" | ")}) path="$path $word" ;;
      *) break ;;
    esac
  done
  case $path in
${nodes.map(wordsCase).join("\n")}
  esac
  case "$path $previous" in
${nodes.flatMap(valueCases).join("\n")}
    *) if [[ $typed == -* ]]; then offers=$flags; else offers=$commands; fi ;;
  esac
  COMPREPLY=()
  for word in $offers; do
    [[ $word == "$typed"* ]] && COMPREPLY+=("$word")
  done
  return 0
}
complete -o default -F _dowse dowse xsearch
`;
}

function wordsCase({ path, subcommands, flags }: CommandNode): string {
  const list = (words: readonly Word[]) => shellWord(words.map(({ text }) => text).join(" "));
  return `    ${shellWord(path)}) commands=${list(subcommands)} flags=${list(flags)} ;;`;
}

function valueCases({ path, choices, openFlags }: CommandNode): string[] {
  return [...choices, ...openFlags.map((flag) => ({ flag, values: [] }))].map(({ flag, values }) =>
    `    ${shellWord(`${path} ${flag}`)}) offers=${shellWord(values.join(" "))} ;;`
  );
}
