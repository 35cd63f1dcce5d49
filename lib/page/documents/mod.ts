import { Failure } from "../../host/errors.ts";
import type { Content } from "../content.ts";
import { decodeDocument } from "./charset.ts";
import { binaryFormat, declaredKind, isPdf, textKind } from "./kinds.ts";
import { readJson, readMarkdown, readPlainText } from "./plain.ts";

export interface DocumentOptions {
  /** The whole `Content-Type` header, charset included. */
  contentType?: string;
  url?: URL;
  fileName?: string;
  /** For HTML: all the text, not only the main content. */
  whole?: boolean;
}

/** Reads a body of any supported type. Throws a Failure for binary or corrupt input. */
export async function readDocument(bytes: Uint8Array, options: DocumentOptions): Promise<Content> {
  const { contentType, url, whole } = options;
  if (isPdf(bytes)) return (await import("./pdf.ts")).readPdf(bytes);
  const declared = declaredKind(contentType, options.fileName ?? url?.pathname);
  refuseBinary(binaryFormat(bytes, contentType), declared === "pdf");
  const text = decodeDocument(bytes, contentType);
  switch (textKind(text, declared)) {
    case "html":
      return (await import("../html/mod.ts")).extractHtml(text, { url, whole });
    case "feed":
      return (await import("./feeds.ts")).readXmlFeed(text, url) ?? readPlainText(text);
    case "json_feed":
      return (await import("./feeds.ts")).readJsonFeed(text, url) ?? readJson(text);
    case "json":
      return readJson(text);
    case "markdown":
      return readMarkdown(text);
    case "text":
      return readPlainText(text);
  }
}

function refuseBinary(format: string | undefined, claimsToBePdf: boolean): void {
  if (!format) return;
  if (claimsToBePdf) {
    throw new Failure("malformed", `Cannot read the PDF: it is ${format} with no PDF header`, {
      fix: "Download it again, or look for another copy.",
    });
  }
  throw new Failure("unsupported", `Cannot read the document: it is ${format}, not text`, {
    fix: "dowse reads HTML, PDF, Markdown, plain text, JSON and feeds.",
  });
}
