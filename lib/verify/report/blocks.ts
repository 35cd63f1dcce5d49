/** A paragraph, list item, heading or table row. */
export interface Block {
  kind: "text" | "heading" | "row";
  /** From 1. */
  line: number;
  /** Without its list, quote or heading marker. Its line breaks stay. */
  text: string;
}

const QUOTE_MARKS = /^(?:\s{0,3}>){1,20}/;
const ITEM_MARK = /^\s{0,40}(?:[-*+•]\s|\d{1,3}\\?[.)]\s|\d{1,3}、)\s{0,4}(?:\[[ xX]\] )?/;
const HEADING_MARK = /^\s{0,3}#{1,6}\s/;
/** Also the line under a table's head, and under a heading of the older kind. */
const RULE = /^[\s|:]{0,200}[-=_*][-=_*\s|:]*$/;

export function findBlocks(lines: readonly string[]): Block[] {
  const blocks: Block[] = [];
  let open: Block | undefined;
  let inTable = false;
  for (const [i, written] of lines.entries()) {
    const line = written.replace(QUOTE_MARKS, "");
    if (!line.trim()) [open, inTable] = [undefined, false];
    else if (RULE.test(line)) {
      inTable = line.includes("|");
      if (
        open && (inTable ? open.kind === "row" || !open.text.includes("\n") : /^\s*=/.test(line))
      ) {
        open.kind = "heading";
      }
      open = undefined;
    } else {
      const isRow = /^\s{0,8}\|/.test(line) || (inTable && line.includes("|"));
      const marker = (HEADING_MARK.exec(line) ?? ITEM_MARK.exec(line))?.[0] ?? "";
      const kind = isRow ? "row" : marker.includes("#") ? "heading" : "text";
      if (open?.kind === "text" && kind === "text" && !marker) open.text += `\n${line}`;
      else blocks.push(open = { kind, line: i + 1, text: line.slice(marker.length) });
    }
  }
  return blocks;
}
