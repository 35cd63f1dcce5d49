import type { Clock } from "../host/context.ts";
import { Failure } from "../host/errors.ts";

const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** One clock for a piece of work. Its signal aborts with a `timeout` or `cancelled` Failure. */
export class Deadline {
  readonly #controller = new AbortController();
  readonly signal = this.#controller.signal;

  private constructor(
    private readonly clock: Clock,
    /** When the time is up, in epoch milliseconds. */
    readonly at: number,
  ) {}

  /** Ends `ms` after `from` (default now), or when `cancel` aborts. */
  static after(
    clock: Clock,
    ms: number,
    { from = clock.now(), cancel }: { from?: number; cancel?: AbortSignal } = {},
  ): Deadline {
    const deadline = new Deadline(clock, from + ms);
    deadline.#follow(cancel);
    deadline.#startTimer(ms);
    return deadline;
  }

  get remainingMs(): number {
    return Math.max(0, this.at - this.clock.now());
  }

  /** A part of this deadline: it ends after `ms`, when `cancel` aborts, or with this one. */
  within(ms: number, cancel?: AbortSignal): Deadline {
    const part = new Deadline(this.clock, Math.min(this.at, this.clock.now() + ms));
    part.#follow(this.signal);
    part.#follow(cancel);
    // A second timer for the same instant could end the part before the whole.
    if (part.at < this.at) part.#startTimer(ms);
    return part;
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

  #follow(other: AbortSignal | undefined): void {
    const abort = () => {
      const reason: unknown = other?.reason;
      this.#controller.abort(
        reason instanceof Failure ? reason : new Failure("cancelled", "Cancelled"),
      );
    };
    if (other?.aborted) abort();
    else other?.addEventListener("abort", abort, { signal: this.signal });
  }

  #startTimer(lengthMs: number): void {
    const seconds = Number((Math.max(0, lengthMs) / 1000).toFixed(2));
    const expire = () =>
      this.#controller.abort(new Failure("timeout", `Timed out after ${seconds} s`));
    if (this.remainingMs === 0) return expire();
    // Unlike `setTimeout`, this loads no node: module, which saves each command about 10 ms.
    AbortSignal.timeout(Math.min(Math.ceil(this.remainingMs), LONGEST_TIMER_MS))
      .addEventListener("abort", expire);
  }
}
