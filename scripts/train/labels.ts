// Turns a page's labelled text into a label for each of its blocks.

const SHINGLE = 4;

/** For each block, given as its words, the share of them that the label has. */
export function labelBlocks(blocks: string[][], label: string[], labelLines: string[][]): number[] {
  const covered = coveredWords(blocks.flat(), label);
  const lines = new Set(labelLines.map((line) => line.join(" ")));
  const texts = blocks.map((words) => words.join(" "));
  let end = 0;
  const shares = blocks.map((words) => {
    const own = covered.subarray(end, end += words.length);
    return own.reduce((sum, word) => sum + word, 0) / (words.length || 1);
  });
  // A block too short for a shingle is content if the label has it as a line, and content is near.
  return shares.map((share, i) => {
    const isNearContent = shares.slice(Math.max(0, i - 2), i + 3).some((near) => near > 0.5);
    return blocks[i]!.length < SHINGLE && isNearContent && lines.has(texts[i]!) ? 1 : share;
  });
}

/** Where a page repeats a passage that the label has once, the longest match takes it. */
function coveredWords(page: string[], label: string[]): Uint8Array {
  const left = new Map<string, number>();
  for (const shingle of shingles(label)) left.set(shingle, (left.get(shingle) ?? 0) + 1);
  const own = shingles(page);
  const matches: { start: number; end: number }[] = [];
  own.forEach((shingle, i) => {
    if (!left.has(shingle)) return;
    const last = matches.at(-1);
    if (last?.end === i) last.end++;
    else matches.push({ start: i, end: i + 1 });
  });
  const covered = new Uint8Array(page.length);
  for (const { start, end } of matches.sort((a, b) => (b.end - b.start) - (a.end - a.start))) {
    for (let i = start; i < end; i++) {
      const count = left.get(own[i]!)!;
      if (count === 0) continue;
      left.set(own[i]!, count - 1);
      covered.fill(1, i, i + SHINGLE);
    }
  }
  return covered;
}

function shingles(words: string[]): string[] {
  return words.slice(SHINGLE - 1).map((_, i) => words.slice(i, i + SHINGLE).join(" "));
}
