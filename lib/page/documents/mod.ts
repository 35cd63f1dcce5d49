import { decodeUserText } from "../../text/decode.ts";
import { printable } from "../../text/printable.ts";
import type { Content } from "../content.ts";

export interface DocumentOptions {
  contentType?: string;
  url?: URL;
  fileName?: string;
  whole?: boolean;
}

export async function readDocument(bytes: Uint8Array, options: DocumentOptions): Promise<Content> {
  const text = decodeUserText(bytes);
  if (!/html/i.test(options.contentType ?? "") && !/^\s*</.test(text)) {
    return { status: "ok", markdown: printable(text), notes: [] };
  }
  const { extractHtml } = await import("../html/mod.ts");
  return extractHtml(text, options);
}
