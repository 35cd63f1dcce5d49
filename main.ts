import { runProcess } from "./lib/cli/process.ts";
import { systemContext } from "./lib/host/system.ts";

await runProcess(systemContext(), Deno.args);
