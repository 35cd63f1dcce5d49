import { type FailureKind, toFailure } from "../host/errors.ts";

export interface Problem {
  /** An `error` stops commands from working; with a `warning` they work less well. */
  readonly level: "error" | "warning";
  readonly message: string;
  readonly fix: string;
  readonly kind?: FailureKind;
}

/** Gathers what is wrong, so that one broken setting does not hide the rest of the report. */
export class Problems {
  readonly list: Problem[] = [];

  add(problem: Problem): void {
    if (!this.list.some(({ message }) => message === problem.message)) this.list.push(problem);
  }

  warn(message: string, fix: string): void {
    this.add({ level: "warning", message, fix });
  }

  /** The result of `look`; if it throws, that is an error to report. */
  async of<T>(look: () => T | Promise<T>): Promise<T | undefined> {
    try {
      return await look();
    } catch (error) {
      const { kind, message, fix = "Correct or remove that setting." } = toFailure(error);
      this.add({ level: "error", message, fix, kind });
      return undefined;
    }
  }
}
