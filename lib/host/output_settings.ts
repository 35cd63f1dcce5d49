import type { Setting } from "./settings.ts";

export const ASCII_JSON: Setting = { env: ["DOWSE_ASCII"], config: "output.ascii" };
