import type { z } from "zod";
import type { Context } from "../host/context.ts";
import { Deadline } from "../net/deadline.ts";

/** Under the 60 s after which Codex gives up on a call. */
const CALL_SECONDS = 50;

/** One call of a tool. */
export interface Call {
  readonly ctx: Context;
  /** Aborts when the host cancels the call or goes away. */
  readonly cancel: AbortSignal;
  /** Tells the host how the work is going, if it asked. */
  report(message: string): void;
}

export interface ToolReply {
  readonly text: string;
  readonly isError?: boolean;
}

export interface Tool<Input extends z.ZodObject = z.ZodObject> {
  readonly name: string;
  readonly description: string;
  readonly input: Input;
  /** Other names that a model may well use for an argument. */
  readonly aliases?: Readonly<Record<string, string>>;
  readonly offline?: boolean;
  isOffered?(ctx: Context): Promise<boolean>;
  /** A thrown Failure becomes an error result. */
  run(args: z.output<Input>, call: Call): Promise<ToolReply>;
}

/** Lets `run` take its arguments' type from `input`. */
export function defineTool<Input extends z.ZodObject>(tool: Tool<Input>): Tool<Input> {
  return tool;
}

export function deadlineOf({ ctx, cancel }: Call, seconds = CALL_SECONDS): Deadline {
  return Deadline.after(ctx.clock, seconds * 1000, { cancel });
}
