import { vaultPath } from "../../vault/settings.ts";
import type { Command } from "../command.ts";

export const command: Command = {
  usage: [""],
  flags: {},
  examples: ["dowse vault vaultpath"],
  run(ctx, args) {
    args.expect();
    ctx.stdout.write(`${vaultPath(ctx)}\n`);
  },
};
