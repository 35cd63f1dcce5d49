import { join } from "node:path";
import { dowse, fakeClock, tempDir } from "../support/context.ts";

export const KEY = "xai-dummy-0123456789abcdef";
export const POST = "https://x.com/example/status/2077595703606694096";

/** A response of the Responses API with one message. */
export function response(text = "An answer.", annotations = [], fields = {}) {
  const content = [{ type: "output_text", text, annotations }];
  const output = [{ type: "reasoning", summary: [] }, { type: "message", content }];
  return { object: "response", status: "completed", error: null, output, ...fields };
}

export function citedResponse() {
  const annotation = { type: "url_citation", url: POST, title: "1", start_index: 9, end_index: 65 };
  return response(`It is so.[[1]](${POST})`, [annotation]);
}

export function completion(content, fields = {}, message = {}) {
  return { choices: [{ message: { content, ...message }, finish_reason: "stop" }], ...fields };
}

export function delta(content, finish_reason = null) {
  return { choices: [{ delta: { content }, finish_reason }] };
}

export function sse(...chunks) {
  return chunks.map((chunk) => `data: ${chunk === "[DONE]" ? chunk : JSON.stringify(chunk)}\n\n`)
    .join("");
}

/** An unsigned token that expires in `seconds`. */
export function jwt(name, seconds) {
  const payload = JSON.stringify({ sub: name, exp: Math.floor(Date.now() / 1000) + seconds });
  return `e30.${btoa(payload).replaceAll("=", "")}.dummy-${name}`;
}

export function authStore(accessToken, rows = []) {
  const tokens = { access_token: accessToken, refresh_token: "dummy-refresh-1" };
  return {
    version: 1,
    active_provider: "other",
    providers: {
      other: { api_key: "dummy-other" },
      "xai-oauth": {
        tokens: { ...tokens, id_token: "dummy-id" },
        discovery: { token_endpoint: "https://auth.x.ai/oauth2/token" },
        last_refresh: "2026-01-01T00:00:00Z",
      },
    },
    credential_pool: {
      "xai-oauth": [{ id: "a", source: "device_code", priority: 1, ...tokens }, ...rows],
    },
  };
}

/** A home folder whose `.hermes` holds these files; objects are written as JSON. */
export function hermesHome(files) {
  const home = tempDir();
  const folder = join(home, ".hermes");
  Deno.mkdirSync(folder);
  for (const [name, content] of Object.entries(files)) {
    const text = typeof content === "string" ? content : JSON.stringify(content, null, 2);
    Deno.writeTextFileSync(join(folder, name), text);
  }
  const authPath = join(folder, "auth.json");
  const authText = () => Deno.readTextFileSync(authPath);
  return { home, folder, authPath, authText, auth: () => JSON.parse(authText()) };
}

/** A handler for xAI's API and its login service, whose refresh token works only once. */
export function xaiHandler({ onRefresh = () => {}, accepts = () => true } = {}) {
  let generation = 1;
  return async ({ path, form, headers }) => {
    if (path === "/.well-known/openid-configuration") {
      return Response.json({ token_endpoint: "https://auth.x.ai/oauth2/token" });
    }
    if (path === "/v1/responses") {
      if (accepts(headers.get("authorization"))) return Response.json(citedResponse());
      const body = { code: "unauthenticated:bad-credentials", error: "The token is not valid" };
      return Response.json(body, { status: 403 });
    }
    if (form.refresh_token !== `dummy-refresh-${generation}`) {
      return Response.json({ error: "invalid_grant" }, { status: 400 });
    }
    const refresh_token = `dummy-refresh-${++generation}`;
    await onRefresh();
    return Response.json({ access_token: jwt("fresh", 3600), refresh_token });
  };
}

export function xaiEnv(server) {
  return { DOWSE_XAI_URL: server.url, DOWSE_XAI_AUTH_URL: server.url };
}

export function refreshes(server) {
  return server.requests.filter(({ path }) => path === "/oauth2/token");
}

/** The token of each search that the server saw. */
export function bearers(server) {
  return server.requests.filter(({ path }) => path.endsWith("/responses"))
    .map(({ headers }) => headers.get("authorization").slice("Bearer ".length));
}

/** `dowse x_search` against `server`, with a key and a clock that does not wait. */
export function xSearchCli(server, argv, { env, ...options } = {}) {
  const variables = { ...xaiEnv(server), XAI_API_KEY: KEY, ...env };
  return dowse(["x_search", ...argv], { clock: fakeClock(), env: variables, ...options });
}
