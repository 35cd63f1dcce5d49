import { dirname, join } from "node:path";
import { dowse, fakeClock } from "../support/context.ts";
import { completion, KEY } from "../xai/support.ts";

export const SHARED_PAGE = "https://example.org/shared";

export const readJson = (path) => JSON.parse(Deno.readTextFileSync(path));

export function writeFile(path, content) {
  Deno.mkdirSync(dirname(path), { recursive: true });
  Deno.writeTextFileSync(path, content);
  return path;
}

/** Every file under a folder, as one text. */
export function allText(folder) {
  return [...Deno.readDirSync(folder)].map(({ name, isDirectory }) =>
    (isDirectory ? allText : Deno.readTextFileSync)(join(folder, name))
  ).join("\n");
}

/** An answer that cites a page of its own and one that all answers share. */
export function sourcedAnswer(question) {
  const own = `https://example.org/${encodeURIComponent(question)}`;
  const search_sources = [{ url: SHARED_PAGE, title: "Shared" }, { url: own, title: question }];
  return Response.json(completion(`About ${question}: ${own}.`, { search_sources }));
}

/** A proxy's handler: it plans `<query> part 1`, `<query> part 2`, … and passes on the searches. */
export function proxyHandler(research = sourcedAnswer, plan = undefined) {
  return (request) => {
    const [system, user] = request.json().messages.map(({ content }) => content);
    const count = Number(/exactly (\d+)/.exec(system)?.[1]);
    if (!count) return research(user, request);
    const parts = Array.from({ length: count }, (_, i) => `${user} part ${i + 1}`);
    return Response.json(completion(plan?.() ?? JSON.stringify(parts)));
  };
}

export function proxyEnv(server) {
  return { XSEARCH_API_URL: `${server.url}/v1/`, XSEARCH_API_KEY: KEY };
}

/** `dowse xsearch` against a proxy, with a clock that does not wait. */
export async function xsearch(server, argv, { env, ...options } = {}) {
  const variables = { ...proxyEnv(server), ...env };
  const run = await dowse(["xsearch", ...argv], { clock: fakeClock(), env: variables, ...options });
  const report = () => readJson(run.json().report_path);
  return { ...run, report, items: () => report().structured.items };
}
