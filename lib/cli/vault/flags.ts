import { usageError } from "../../host/errors.ts";
import { type Stage, STAGES } from "../../vault/settings.ts";
import type { Args } from "../args.ts";
import type { Flag } from "../command.ts";

export const STAGE_FLAG: Flag = { help: "The stage of the run", choices: STAGES };

export function requiredStage(args: Args): Stage {
  return args.choice("stage", STAGES) ?? missingFlag("stage", STAGES.join(", "));
}

export function missingFlag(name: string, expected: string): never {
  throw usageError(`--${name} is missing (${expected})`);
}
