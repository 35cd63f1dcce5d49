// Markdown tables as models write them. A strict parser would drop the cells beyond the header's
// and the rows behind a stray blank line, and each of those may hold a verdict.

export interface Row {
  /** From 0. */
  readonly line: number;
  readonly cells: readonly string[];
}

export interface Table {
  readonly header: readonly string[];
  readonly headerLine: number;
  readonly rows: Row[];
  /** It stands in a code block or an HTML comment. */
  readonly quoted: boolean;
}

export function findTables(markdown: string): Table[] {
  const lines = markdown.split("\n").map((line) => line.replace(/^[>\s]+/, "").trimEnd());
  const quotedAt = quotedLines(lines);
  const tables: Table[] = [];
  // A row that stands alone belongs to the table before it.
  const latest = new Map<boolean, Table>();
  let inTable = false;
  for (const [line, text] of lines.entries()) {
    if (isRule(text)) continue;
    const [cells, quoted] = [cellsOf(text), quotedAt[line] ?? false];
    const isRuled = cells.length > 1 && isRule(lines[line + 1] ?? "");
    const isRow: boolean = isRuled || text.startsWith("|") || (inTable && cells.length > 1);
    const table = latest.get(quoted);
    // A rule between two rows does not make the upper one a header.
    const isHeader = inTable ? isRuled && isHeading(cells) : isRuled || isHeading(cells);
    if (isRow && (!table || isHeader)) {
      tables.push({ header: cells, headerLine: line, rows: [], quoted });
      latest.set(quoted, tables.at(-1)!);
    } else if (isRow && cells.some(Boolean)) table?.rows.push({ line, cells });
    inTable = isRow;
  }
  return tables;
}

function isRule(text: string): boolean {
  return text.includes("|") && /^[-–—|:\s]+$/.test(text) && /[-–—]/.test(text);
}

function isHeading(cells: readonly string[]): boolean {
  return cells.some((cell) => /^[*_\s]*verdict[*_\s]*$/i.test(cell));
}

function cellsOf(text: string): string[] {
  const cells = text.split(/(?<!\\)\|/).map((cell) => cell.trim());
  if (text.startsWith("|")) cells.shift();
  if (cells.length > 1 && cells.at(-1) === "") cells.pop();
  return cells;
}

function quotedLines(lines: readonly string[]): boolean[] {
  let closer: string | undefined;
  return lines.map((text) => {
    if (closer) {
      if (closer === "-->" ? text.includes(closer) : text.startsWith(closer)) closer = undefined;
      return true;
    }
    const comment = text.startsWith("<!--") && !text.includes("-->");
    closer = comment ? "-->" : /^(?:`{3,}(?=[^`]*$)|~{3,})/.exec(text)?.[0];
    return false;
  });
}
