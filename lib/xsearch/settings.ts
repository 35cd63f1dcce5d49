import type { Setting } from "../host/settings.ts";

export const XSEARCH_CONFIG: Setting = { env: ["XSEARCH_CONFIG"] };

/** Each is also read from xsearch's own config file, which wins over dowse's. */
export const XSEARCH_SETTINGS = {
  api_url: { env: ["XSEARCH_API_URL"], config: "xsearch.api_url" },
  api_key: { env: ["XSEARCH_API_KEY"], config: "xsearch.api_key" },
  model: { env: ["XSEARCH_MODEL"], config: "xsearch.model" },
  analysis_model: { env: ["XSEARCH_ANALYSIS_MODEL"], config: "xsearch.analysis_model" },
  timeout_secs: { env: ["XSEARCH_TIMEOUT"], config: "xsearch.timeout_secs" },
  max_q: { env: ["XSEARCH_MAX_Q"], config: "xsearch.max_q" },
  log_dir: { env: ["XSEARCH_ARTIFACT_DIR", "XSEARCH_LOG_DIR"], config: "xsearch.log_dir" },
} as const satisfies Record<string, Setting>;

export type SettingName = keyof typeof XSEARCH_SETTINGS;
