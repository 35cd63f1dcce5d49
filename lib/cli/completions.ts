import type { Command, CommandEntry } from "./command.ts";
import { bashScript } from "./completions/bash.ts";
import { fishScript } from "./completions/fish.ts";
import { powershellScript } from "./completions/powershell.ts";
import { type CommandNode, commandNodes } from "./completions/tree.ts";
import { zshScript } from "./completions/zsh.ts";

const SET_UP = {
  bash: `eval "$(dowse completions bash)"`,
  zsh: `eval "$(dowse completions zsh)"`,
  fish: "dowse completions fish > ~/.config/fish/completions/dowse.fish",
  powershell: "dowse completions powershell | Out-String | Invoke-Expression",
};

export const command: Command = {
  usage: ["SHELL"],
  flags: {},
  examples: Object.values(SET_UP),
  subcommands: {
    bash: shell("For ~/.bashrc", bashScript, SET_UP.bash),
    zsh: shell("For ~/.zshrc, after compinit", zshScript, SET_UP.zsh),
    fish: shell("For fish's completions folder", fishScript, SET_UP.fish),
    powershell: shell("For your PowerShell profile", powershellScript, SET_UP.powershell),
  },
};

function shell(
  summary: string,
  script: (nodes: CommandNode[]) => string,
  example: string,
): CommandEntry {
  const command: Command = {
    usage: [""],
    flags: {},
    examples: [example],
    async run(ctx, args) {
      args.expect();
      ctx.stdout.write(script(await commandNodes()));
    },
  };
  return { summary, load: () => ({ command }) };
}
