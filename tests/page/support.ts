import { samplePdf, textAt } from "../documents/sample_pdf.ts";
import { dowse, tempDir } from "../support/context.ts";

export const PUBLIC_IP = "93.184.215.14";

const SENTENCE =
  "The harbour pilots meet each arriving ship at the outer buoy, and guide it to a berth.";

/** A page that any extractor reads as `ok`, with `extra` inside its article. */
export function article(extra = "", head = "") {
  return `<!doctype html><html><head>${head}<title>Harbour notes</title></head><body>
    <nav><a href="/">Home</a> <a href="/about">About the port authority</a></nav>
    <article>${`<p>${SENTENCE} ${SENTENCE}</p>`.repeat(4)}${extra}</article>
    <footer>Printed in Oakhaven</footer></body></html>`;
}

export const CHALLENGE = `<!doctype html><html><head><title>Just a moment...</title></head><body>
  <h1>Checking your browser before accessing the site</h1>
  <p>Enable JavaScript and cookies to continue</p>
  <script src="/cdn-cgi/challenge-platform/h/b/orchestrate/chl_page/v1"></script></body></html>`;

export const SHELL = `<!doctype html><html><head><title>App</title></head><body>
  <noscript>You need to enable JavaScript to run this app.</noscript>
  <div id="root"></div><script src="/app.js"></script></body></html>`;

export function plain(text, headers = {}) {
  return new Response(text, {
    headers: { "content-type": "text/plain; charset=utf-8", ...headers },
  });
}

export function redirect(location, status = 302) {
  return new Response(null, { status, headers: { location } });
}

/** Runs commands as one user, who allows loopback pages and keeps one cache. */
export function user({ env, ...options } = {}) {
  const home = tempDir();
  const run = (...argv) =>
    dowse(argv, { home, env: { DOWSE_ALLOW_PRIVATE: "1", ...env }, ...options });
  const json = async (...argv) => (await run(...argv, "--format", "json")).json();
  return { home, cache: `${home}/.cache/dowse`, run, json };
}

/** A made-up internet for `dowse()`: no socket is opened. `asked` lists each URL requested. */
export function fakeWeb(handler, resolve = () => [PUBLIC_IP]) {
  const asked = [];
  return {
    asked,
    resolve: (hostname) => Promise.resolve().then(() => resolve(hostname)),
    fetch(url, init) {
      asked.push(url.href);
      return Promise.resolve(handler(url, init));
    },
  };
}

export function writeFile(name, content) {
  const path = `${tempDir()}/${name}`;
  Deno.writeFileSync(
    path,
    typeof content === "string" ? new TextEncoder().encode(content) : content,
  );
  return path;
}

export function jsonLines(text) {
  return text.trimEnd().split("\n").map((line) => JSON.parse(line));
}

/** A one-page PDF that shows `text`. */
export function pdfOf(text) {
  return samplePdf([textAt(72, 720, text)]);
}
