import type { Clock } from "../host/context.ts";
import { Failure } from "../host/errors.ts";

/** One clock for a piece of work. Its signal aborts with a `timeout` or `cancelled` Failure. */
export class Deadline {
  readonly signal: AbortSignal;

  private constructor(
    private readonly clock: Clock,
    /** When the time is up, in epoch milliseconds. */
    readonly at: number,
    startedAt: number,
    cancel?: AbortSignal,
  ) {
    const controller = new AbortController();
    const seconds = Number((Math.max(0, at - startedAt) / 1000).toFixed(2));
    const expire = () => controller.abort(new Failure("timeout", `Timed out after ${seconds} s`));
    // Unlike `setTimeout`, this timer does not keep a finished process alive.
    const timer = AbortSignal.timeout(Math.min(Math.ceil(this.remainingMs), 2 ** 31 - 1));
    timer.addEventListener("abort", expire);
    if (this.remainingMs === 0) expire();
    const onCancel = () => controller.abort(abortFailure(cancel));
    if (cancel?.aborted) onCancel();
    cancel?.addEventListener("abort", onCancel, { signal: controller.signal });
    this.signal = controller.signal;
  }

  /** Ends `ms` after `from` (default now), or when `cancel` aborts. */
  static after(
    clock: Clock,
    ms: number,
    { from = clock.now(), cancel }: { from?: number; cancel?: AbortSignal } = {},
  ): Deadline {
    return new Deadline(clock, from + ms, from, cancel);
  }

  get remainingMs(): number {
    return Math.max(0, this.at - this.clock.now());
  }

  /** A part of this deadline: it ends after `ms`, when `cancel` aborts, or with this one. */
  within(ms: number, cancel?: AbortSignal): Deadline {
    const now = this.clock.now();
    const either = cancel ? AbortSignal.any([this.signal, cancel]) : this.signal;
    return new Deadline(this.clock, Math.min(this.at, now + ms), now, either);
  }

  /** Settles as `work` does, or rejects when the time is up, even if `work` ignores the signal. */
  race<T>(work: Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      const abort = () => reject(this.signal.reason);
      if (this.signal.aborted) abort();
      this.signal.addEventListener("abort", abort, { once: true });
      work.then(resolve, reject).finally(() => this.signal.removeEventListener("abort", abort));
    });
  }
}

function abortFailure(signal?: AbortSignal): Failure {
  return signal?.reason instanceof Failure ? signal.reason : new Failure("cancelled", "Cancelled");
}
