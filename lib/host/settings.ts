import { configValue } from "./config.ts";
import type { Context } from "./context.ts";
import { usageError } from "./errors.ts";
import { type Bounds, numberWithin } from "./numbers.ts";

/** Where one setting can be given. The environment wins over the config file. */
export interface Setting {
  /** Variables, the preferred one first. */
  readonly env?: readonly string[];
  /** A dotted path in `config.toml`. */
  readonly config?: string;
}

export interface FoundSetting {
  readonly value: unknown;
  /** The variable's name, or the key and its file. */
  readonly origin: string;
}

export function findSetting(ctx: Context, setting: Setting): FoundSetting | undefined {
  for (const name of setting.env ?? []) {
    const value = ctx.env(name);
    if (value !== undefined) return { value, origin: name };
  }
  if (!setting.config) return undefined;
  const { values, path } = ctx.config();
  const value = configValue(values, setting.config);
  if (value === undefined || (typeof value === "string" && !value.trim())) return undefined;
  return { value, origin: `${setting.config} in ${path}` };
}

export function textSetting(ctx: Context, setting: Setting): string | undefined {
  const found = findSetting(ctx, setting);
  if (!found) return undefined;
  if (typeof found.value === "string") return found.value.trim();
  throw usageError(`Cannot use ${found.origin}: expected text in quotes`);
}

export function numberSetting(ctx: Context, setting: Setting, bounds: Bounds): number | undefined {
  const found = findSetting(ctx, setting);
  return found && numberWithin(found.value, found.origin, bounds);
}

export function booleanSetting(ctx: Context, setting: Setting): boolean | undefined {
  const found = findSetting(ctx, setting);
  if (!found) return undefined;
  const word = String(found.value).trim().toLowerCase();
  if (["1", "true", "yes", "on"].includes(word)) return true;
  if (["0", "false", "no", "off"].includes(word)) return false;
  throw usageError(`Cannot use "${found.value}" for ${found.origin}: expected true or false`);
}

/** A TOML list, or text separated by commas. */
export function listSetting(ctx: Context, setting: Setting): string[] | undefined {
  const found = findSetting(ctx, setting);
  if (!found) return undefined;
  const items: unknown[] = Array.isArray(found.value) ? found.value : [found.value];
  if (!items.every((item) => typeof item === "string")) {
    throw usageError(`Cannot use ${found.origin}: expected text or a list of texts`);
  }
  return items.flatMap((item) => item.split(",")).map((item) => item.trim()).filter(Boolean);
}
