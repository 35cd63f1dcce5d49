import { stageTimeoutMs } from "../../vault/settings.ts";
import type { Command } from "../command.ts";
import { requiredStage, STAGE_FLAG } from "./flags.ts";

export const command: Command = {
  usage: ["--stage STAGE"],
  about: "codexTimeoutMs under [vault] in the config file is one number, or a table by stage.",
  flags: { stage: STAGE_FLAG },
  examples: ["dowse vault timeout --stage research"],
  run(ctx, args) {
    args.expect();
    ctx.stdout.write(`${stageTimeoutMs(ctx, requiredStage(args))}\n`);
  },
};
