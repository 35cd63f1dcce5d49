import { runProcess } from "./lib/cli/process.ts";
import { systemContext } from "./lib/host/system.ts";

// A script cannot pass arguments on safely on Windows, so there `xsearch` is a copy of this program.
const alias = /[\\/]xsearch(\.exe)?$/i.test(Deno.execPath()) ? ["xsearch"] : [];

await runProcess(systemContext(), [...alias, ...Deno.args]);
