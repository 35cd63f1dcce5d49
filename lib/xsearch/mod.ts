export { closeRound, type Ledger } from "./ledger.ts";
export { type BackendName, describeXsearch } from "./options.ts";
export { probeSources, type SourceProbe } from "./probe.ts";
export { type Run, runXsearch } from "./run.ts";
export { XSEARCH_SETTINGS } from "./settings.ts";
