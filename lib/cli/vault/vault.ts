import type { Command } from "../command.ts";

export const command: Command = {
  usage: ["COMMAND [arguments]"],
  about:
    "The vault is DOWSE_VAULT, else path under [vault] in the config file, else ~/research-vault. Each run is a folder of Markdown notes.",
  flags: {},
  examples: [`dowse vault init --question "Is WAL mode safe on NFS?"`, "dowse vault status ."],
  subcommands: {
    vaultpath: { summary: "Print the vault's absolute path", load: () => import("./vaultpath.ts") },
    runid: {
      summary: "Print the folder name that a question would get",
      load: () => import("./runid.ts"),
    },
    init: { summary: "Create a fresh run folder for a question", load: () => import("./init.ts") },
    brief: {
      summary: "Put together what a model needs to write one note",
      load: () => import("./brief.ts"),
    },
    timeout: {
      summary: "Print a stage's time limit in milliseconds",
      load: () => import("./timeout.ts"),
    },
    ready: { summary: "Tell whether a note is finished", load: () => import("./ready.ts") },
    wait: {
      summary: "Wait for a note, until its stage's deadline",
      load: () => import("./wait.ts"),
    },
    get: { summary: "Print one value of a note's front matter", load: () => import("./get.ts") },
    note: {
      summary: "Write a note from stdin, with its front matter and labels",
      load: () => import("./note.ts"),
    },
    score: {
      summary: "Count an audit's verdicts and write its trust score",
      load: () => import("./score.ts"),
    },
    status: {
      summary: "Show a run's notes, next stage, degradation and broken rules",
      load: () => import("./status.ts"),
    },
    index: { summary: "Write a run's index note", load: () => import("./index.ts") },
  },
};
