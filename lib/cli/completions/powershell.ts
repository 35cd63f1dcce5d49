import type { CommandNode, Word } from "./tree.ts";

/** Keeps to Windows PowerShell 5.1. With nothing to offer, PowerShell completes file names. */
export function powershellScript(nodes: CommandNode[]): string {
  return `Register-ArgumentCompleter -Native -CommandName dowse, xsearch -ScriptBlock {
  param($typed, $line, $cursor)
  $next = @{
${nodes.map(wordsEntry).join("\n")}
  }
  $values = @{
${nodes.flatMap(valueEntries).join("\n")}
  }
  $words = @($line.CommandElements | Where-Object { $_.Extent.EndOffset -lt $cursor } | ForEach-Object { "$_" })
  $at = 'dowse'
  if ($words[0] -match 'xsearch(\\.\\w+)?$') { $at = 'dowse xsearch' }
  foreach ($word in $words | Select-Object -Skip 1) {
    if (-not $next.ContainsKey("$at $word")) { break }
    $at = "$at $word"
  }
  $offers = $values["$at $($words[-1])"]
  if ($null -eq $offers) { $offers = $next[$at] }
  foreach ($offer in $offers.GetEnumerator()) {
    if ($offer.Key.StartsWith($typed) -and $offer.Key.StartsWith('-') -eq $typed.StartsWith('-')) {
      [Management.Automation.CompletionResult]::new($offer.Key, $offer.Key, 'ParameterValue', $offer.Value)
    }
  }
}
`;
}

function wordsEntry({ path, subcommands, flags }: CommandNode): string {
  return entry(path, [...subcommands, ...flags]);
}

function valueEntries({ path, choices, openFlags }: CommandNode): string[] {
  return [...choices, ...openFlags.map((flag) => ({ flag, values: [] }))].map(({ flag, values }) =>
    entry(`${path} ${flag}`, values.map((text) => ({ text, help: text })))
  );
}

function entry(key: string, words: readonly Word[]): string {
  const pairs = words.map(({ text, help }) => `${quote(text)} = ${quote(help || text)}`);
  return `    ${quote(key)} = [ordered]@{ ${pairs.join("; ")} }`;
}

/** ASCII only: 5.1 misreads piped UTF-8, and takes curly quotes for quotes. */
function quote(text: string): string {
  return `'${text.replace(/[^ -~]/g, " ").replaceAll("'", "''")}'`;
}
