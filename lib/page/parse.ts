import type { Deadline } from "../net/deadline.ts";
import type { Content } from "./content.ts";
import { isPdf } from "./documents/kinds.ts";
import type { DocumentOptions } from "./documents/mod.ts";

// Within both bounds a parse takes less time than starting a worker and warming it up.
const INLINE_MAX_BYTES = 2 * 1024 * 1024;
const INLINE_MAX_TAGS = 20_000;

/**
 * A document's content, within the deadline. Nothing can interrupt a parse on this thread, so
 * whatever might take long goes to a worker, which can be stopped.
 */
export async function parseDocument(
  bytes: Uint8Array,
  options: DocumentOptions,
  deadline: Deadline,
): Promise<Content> {
  deadline.signal.throwIfAborted();
  if (mayTakeLong(bytes)) {
    const { parseInWorker } = await import("./parse_pool.ts");
    const content = await parseInWorker(bytes, options, deadline);
    if (content) return content;
  }
  const { readDocument } = await import("./documents/mod.ts");
  return await deadline.race(readDocument(bytes, options));
}

function mayTakeLong(bytes: Uint8Array): boolean {
  if (bytes.length > INLINE_MAX_BYTES || isPdf(bytes)) return true;
  let tags = 0;
  for (let i = 0; i < bytes.length; i++) if (bytes[i] === 0x3c) tags++;
  return tags > INLINE_MAX_TAGS;
}
