import type { Context } from "../host/context.ts";
import { toFailure } from "../host/errors.ts";
import type { Deadline } from "../net/deadline.ts";
import { foundItem } from "./item.ts";
import { modelBackend } from "./model/backend.ts";
import { loadOptions } from "./options.ts";

export interface SourceProbe {
  /** `prose_only`: the model wrote URLs, but the service reported none, so they may be invented. */
  status: "sources" | "prose_only" | "no_sources" | "failed";
  message: string;
  fix?: string;
}

const QUESTION = "What is the newest stable release of SQLite, and when did it come out?";
const SEARCH_FIX = "Choose a model that searches the web (on OpenRouter, add :online to its " +
  "name), and check that no relay in between drops the list of sources.";

/**
 * Whether the configured service really searches. It asks one question, which may be billed.
 * Undefined for the keyless back end, which has no service to ask.
 */
export async function probeSources(
  ctx: Context,
  deadline: Deadline,
): Promise<SourceProbe | undefined> {
  const options = loadOptions(ctx);
  if (!options.endpoint) return undefined;
  const who = `${options.model} at ${options.endpoint.base.host}`;
  try {
    const backend = modelBackend(ctx, QUESTION, options, options.endpoint, ctx.warn);
    const question = { index: 1, text: QUESTION };
    const { item } = foundItem(question, await backend.research(question, deadline));
    const reported = item.urls.filter((url) => !item.unconfirmed_urls?.includes(url)).length;
    if (reported) return { status: "sources", message: `${who} returns sources (${reported})` };
    const [status, what] = item.urls.length
      ? ["prose_only", "writes URLs but reports no sources, so they may be invented"] as const
      : ["no_sources", "answers without any source"] as const;
    return { status, message: `${who} ${what}`, fix: SEARCH_FIX };
  } catch (error) {
    const { message, fix } = toFailure(error);
    return { status: "failed", message: `${who} failed: ${message}`, fix };
  }
}
