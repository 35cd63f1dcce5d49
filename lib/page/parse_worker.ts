// The entry point of a worker thread. `parse_pool.ts` is its other end.
import { parentPort } from "node:worker_threads";
import { type FailureKind, toFailure } from "../host/errors.ts";
import type { Content } from "./content.ts";
import { type DocumentOptions, readDocument } from "./documents/mod.ts";

/** A URL cannot be sent, and the runtime would walk a typed array byte by byte. */
export type ParseJob = Omit<DocumentOptions, "url"> & { buffer: ArrayBuffer; url?: string };

export type WorkerMessage =
  | { type: "started" }
  | { type: "parsed"; content: Content }
  | { type: "failed"; kind: FailureKind; message: string; fix?: string };

const tell = (message: WorkerMessage) => parentPort?.postMessage(message);

parentPort?.on("message", async ({ buffer, url, ...rest }: ParseJob) => {
  tell({ type: "started" });
  try {
    const options = { ...rest, url: url ? new URL(url) : undefined };
    tell({ type: "parsed", content: await readDocument(new Uint8Array(buffer), options) });
  } catch (error) {
    const { kind, message, fix } = toFailure(error);
    tell({ type: "failed", kind, message, fix });
  }
});
