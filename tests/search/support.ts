import { dowse } from "../support/context.ts";
import { html, serve } from "../support/server.ts";

export const KEY = "dummy-key-0123456789";

/**
 * One loopback server for many services, by name: `{ hn: handler }`. Each gets its own path
 * prefix, and `env` points dowse at them.
 */
export function serveServices(handlers) {
  const nameOf = ({ path }) => path.split("/")[1];
  const server = serve((request) => {
    const name = nameOf(request);
    return handlers[name]({ ...request, path: request.path.slice(name.length + 1) });
  });
  const env = Object.fromEntries(
    Object.keys(handlers).map((
      name,
    ) => [`DOWSE_${name.toUpperCase()}_URL`, `${server.url}/${name}`]),
  );
  const asked = () => [...new Set(server.requests.map(nameOf))];
  const requestsTo = (name) => server.requests.filter((request) => nameOf(request) === name);
  return { ...server, env, asked, requestsTo };
}

/** Variables that send every web engine to a port that cannot be reached. */
export function deadEngines() {
  // `fetch` refuses this port itself. Windows takes two seconds to refuse a connection.
  const url = "http://127.0.0.1:1";
  const engines = ["parallel", "ddg", "exa", "tavily", "firecrawl", "bing", "marginalia"];
  return Object.fromEntries(engines.map((name) => [`DOWSE_${name.toUpperCase()}_URL`, url]));
}

/** Runs a search in this process and returns its JSON, with `code`, `stdout` and `stderr`. */
export async function searchJson(args, options) {
  const result = await dowse(["search", "--format", "json", ...args], options);
  return { ...result, ...result.json() };
}

export const json = (body, status = 200, headers = {}) => Response.json(body, { status, headers });

export const toolResult = (text, extra = {}) =>
  json({ jsonrpc: "2.0", id: 1, result: { content: [{ type: "text", text }], ...extra } });

/** `count` pages about the WAL on one host. */
export function pages(host, count = 3) {
  return Array.from({ length: count }, (_, i) => ({
    title: `SQLite WAL note ${i + 1}`,
    url: `https://${host}/${i + 1}`,
    text: "How the SQLite WAL works.",
  }));
}

export function ddgPage(items) {
  const item = ({ title, url, text }) =>
    `<div class="result web-result"><h2><a class="result__a"
       href="//duckduckgo.com/l/?uddg=${encodeURIComponent(url)}&amp;rut=0">${title}</a></h2>
     <a class="result__snippet">${text}</a></div>`;
  const none = `<div class="web-result result--no-result"><div class="no-results">None</div></div>`;
  return html(`<div id="links">${items.map(item).join("") || none}</div>`);
}

export const ddgChallenge = () =>
  html(`<title>DuckDuckGo</title><form id="challenge-form"></form>`, { status: 202 });

export function parallelReply(items) {
  const results = items.map(({ title, url, text, date = null }) => (
    { title, url, excerpts: [text], publish_date: date }
  ));
  return toolResult(JSON.stringify({ results }));
}

export function exaReply(items) {
  const block = ({ title, url, text }) =>
    `Title: ${title}\nURL: ${url}\nPublished: N/A\nAuthor: N/A\nHighlights:\n${text}`;
  const text = items.map(block).join("\n\n---\n\n") || "No search results found.";
  const frames = [{ method: "notifications/message" }, { id: 1, result: { content: [{ text }] } }];
  return new Response(frames.map((f) => `event: message\ndata: ${JSON.stringify(f)}\n\n`).join(""));
}

export function bingPage(items) {
  const wrap = (url) => `https://www.bing.com/ck/a?u=a1${btoa(url).replace(/=/g, "")}`;
  const item = ({ title, url, text }) =>
    `<li class="b_algo"><h2><a href="${wrap(url)}">${title}</a></h2>
     <p><span class="algoSlug_icon">Web</span>${text}</p></li>`;
  return html(
    `<ol id="b_results">${items.map(item).join("") || `<li class="b_no">None</li>`}</ol>`,
  );
}

export function arxivFeed(items) {
  const entry = ({ title, url, text }) =>
    `<entry><id>${url}</id><title>${title}</title><summary>${text}</summary>
     <link rel="alternate" href="${url}"/><author><name>author-1</name></author></entry>`;
  return new Response(
    `<feed xmlns="http://www.w3.org/2005/Atom">${items.map(entry).join("")}</feed>`,
  );
}

export const hnReply = (items) =>
  json({
    hits: items.map(({ title, url, text, date }, i) => (
      { title, url, story_text: text, objectID: `${i + 1}`, points: 5, created_at: date }
    )),
  });

export const githubReply = (items) =>
  json({
    items: items.map(({ title, url, text }) => (
      { full_name: title, title, html_url: url, description: text, body: text }
    )),
  });

export const tavilyReply = (items) =>
  json({ results: items.map(({ title, url, text }) => ({ title, url, content: text })) });

const described = (items) =>
  items.map(({ title, url, text }) => ({ title, url, description: text }));

export const firecrawlReply = (items) => json({ success: true, data: { web: described(items) } });
export const marginaliaReply = (items) => json({ results: described(items) });
export const braveReply = (items) =>
  json({ type: "search", ...items.length && { web: { results: described(items) } } });
export const searxngReply = (items, silent = []) =>
  json({
    results: items.map(({ title, url, text }) => ({ title, url, content: text })),
    unresponsive_engines: silent,
  });
