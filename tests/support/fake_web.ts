import assert from "node:assert/strict";
import { testContext } from "./context.ts";

/**
 * A context whose `fetch` answers from `routes` and opens no socket. A route is keyed by host and
 * path; its value is text, JSON data, or a function of the request that gives either or a Response.
 * Anything else is a 404. Every name resolves to a public address.
 */
export function fakeWeb(routes, options = {}) {
  const requests = [];
  const ctx = testContext({
    resolve: () => Promise.resolve(["203.0.114.7"]),
    async fetch(url, { method, headers, body }) {
      const query = Object.fromEntries(url.searchParams);
      const request = { url, method, query, headers, json: body && JSON.parse(body) };
      requests.push(request);
      const route = routes[url.host + url.pathname] ?? new Response("{}", { status: 404 });
      const answer = typeof route === "function" ? await route(request) : route;
      if (answer instanceof Response) return answer;
      return typeof answer === "string" ? new Response(answer) : Response.json(answer);
    },
    ...options,
  });
  return { ctx, requests, asked: () => requests.map(({ url }) => url.href) };
}

/** A route that answers with this status. */
export function status(code, body = "", headers = {}) {
  const text = typeof body === "string" ? body : JSON.stringify(body);
  return () => new Response(text, { status: code, headers });
}

/** The Failure that `work` must reject with. */
export async function failureOf(work) {
  const error = await work.then(() => assert.fail("expected a failure"), (error) => error);
  if (!error.kind) throw error;
  return error;
}
