import { characterBoundary } from "../../text/cut.ts";

/** No character of ordinary text, an emoji family included, has more code units than this. */
const LONGEST_CHARACTER = 32;

let graphemes: Intl.Segmenter | undefined;

/**
 * Where to end a piece of `text` that starts at `start` and may reach `end`. An accent stays with
 * its letter and an emoji stays whole. The piece is never empty, so paging always moves on.
 */
export function cutBefore(text: string, start: number, end: number): number {
  if (end >= text.length) return text.length;
  const visible = graphemeStart(text, start, end);
  if (visible > start) return visible;
  const codePoint = characterBoundary(text, end);
  return codePoint > start || end === start ? codePoint : end + 1;
}

function graphemeStart(text: string, floor: number, offset: number): number {
  // Nothing below U+0300 joins the character before it, and the segmenter is slow to load.
  if (text.charCodeAt(offset) < 0x300) return offset;
  const from = Math.max(floor, characterBoundary(text, offset - LONGEST_CHARACTER));
  graphemes ??= new Intl.Segmenter();
  return from + graphemes.segment(text.slice(from, offset + 2)).containing(offset - from)!.index;
}
