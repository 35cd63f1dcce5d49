// The entry point of a worker thread. `parse_pool.ts` is its other end.
import { type FailureKind, toFailure } from "../host/errors.ts";
import type { Content } from "./content.ts";
import { type DocumentOptions, readDocument } from "./documents/mod.ts";

/** A URL object cannot be sent to a worker. */
export type ParseJob = Omit<DocumentOptions, "url"> & { bytes: Uint8Array; url?: string };

export type WorkerMessage =
  | { type: "started" }
  | { type: "parsed"; content: Content }
  | { type: "failed"; kind: FailureKind; message: string; fix?: string };

const port = self as unknown as {
  onmessage(event: MessageEvent<ParseJob>): void;
  postMessage(message: WorkerMessage): void;
};

port.onmessage = async ({ data: { bytes, url, ...options } }) => {
  port.postMessage({ type: "started" });
  try {
    const content = await readDocument(bytes, { ...options, url: url ? new URL(url) : undefined });
    port.postMessage({ type: "parsed", content });
  } catch (error) {
    const { kind, message, fix } = toFailure(error);
    port.postMessage({ type: "failed", kind, message, fix });
  }
};
