import type { Context } from "../host/context.ts";
import { booleanSetting, numberSetting, type Setting } from "../host/settings.ts";

export const ALLOW_PRIVATE: Setting = {
  env: ["DOWSE_ALLOW_PRIVATE"],
  config: "pages.allow_private",
};

/** The `--via` routes to try, in order, when a page is blocked or needs JavaScript. */
export const FALLBACK: Setting = { env: ["DOWSE_FALLBACK"], config: "pages.fallback" };

/** How long a stored page is used without asking its server again. */
export const FRESH_MINUTES: Setting = {
  env: ["DOWSE_FRESH_MINUTES"],
  config: "pages.fresh_minutes",
};

/** How much the stored pages may take. */
export const STORE_MB: Setting = { env: ["DOWSE_STORE_MB"], config: "pages.store_mb" };

export function allowsPrivate(ctx: Context): boolean {
  return booleanSetting(ctx, ALLOW_PRIVATE) ?? false;
}

export function freshForMs(ctx: Context): number {
  return (numberSetting(ctx, FRESH_MINUTES, { min: 0 }) ?? 60) * 60_000;
}

export function storeBytes(ctx: Context): number {
  return (numberSetting(ctx, STORE_MB, { min: 1 }) ?? 500) * 2 ** 20;
}
