import pLimit from "p-limit";
import { Failure } from "../host/errors.ts";
import type { Deadline } from "../net/deadline.ts";
import type { Content } from "./content.ts";
import type { DocumentOptions } from "./documents/mod.ts";
import type { ParseJob, WorkerMessage } from "./parse_worker.ts";

/** Each worker can hold the tree of a 25 MB page, so their number bounds the memory. */
const limit = pLimit(3);

/** A warm worker waits this long for the next job. It would keep the process alive for ever. */
const IDLE_MS = 500;
const idle = new Map<Worker, ReturnType<typeof setTimeout>>();

/** Undefined where no worker can start. A worker still busy at the deadline is terminated. */
export function parseInWorker(
  bytes: Uint8Array,
  options: DocumentOptions,
  deadline: Deadline,
): Promise<Content | undefined> {
  return deadline.race(limit(async () => {
    deadline.signal.throwIfAborted();
    const worker = takeWorker();
    if (!worker) return undefined;
    let content: Content | undefined;
    try {
      const job = { ...options, bytes, url: options.url?.href };
      return content = await deadline.race(runJob(worker, job));
    } finally {
      if (content) keepWarm(worker);
      else worker.terminate();
    }
  }));
}

function runJob(worker: Worker, job: ParseJob): Promise<Content | undefined> {
  return new Promise((resolve, reject) => {
    let started = false;
    worker.onmessage = ({ data }: MessageEvent<WorkerMessage>) => {
      if (data.type === "started") started = true;
      if (data.type === "parsed") resolve(data.content);
      if (data.type === "failed") reject(new Failure(data.kind, data.message, { fix: data.fix }));
    };
    worker.onerror = (event) => {
      event.preventDefault(); // Otherwise the error would end the whole process.
      if (started) reject(new Failure("malformed", `Cannot parse the document: ${event.message}`));
      else resolve(undefined);
    };
    worker.postMessage(job);
  });
}

function takeWorker(): Worker | undefined {
  for (const [worker, timer] of idle) {
    clearTimeout(timer);
    idle.delete(worker);
    return worker;
  }
  // In the bundle the worker is a second entry point, in the same folder as this code.
  const file = import.meta.url.endsWith(".ts") ? "./parse_worker.ts" : "./parse_worker.js";
  try {
    return new Worker(new URL(file, import.meta.url), { type: "module" });
  } catch {
    return undefined;
  }
}

function keepWarm(worker: Worker): void {
  const retire = () => {
    idle.delete(worker);
    worker.terminate();
  };
  idle.set(worker, setTimeout(retire, IDLE_MS));
}
