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
  const stream = `BT /F1 12 Tf 72 720 Td (${text}) Tj ET`;
  const objects = [
    "<< /Type /Catalog /Pages 2 0 R >>",
    "<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
    "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents 4 0 R " +
    "/Resources << /Font << /F1 << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >> >> >>",
    `<< /Length ${stream.length} >>\nstream\n${stream}\nendstream`,
  ];
  let pdf = "%PDF-1.4\n";
  let table = "xref\n0 5\n0000000000 65535 f \n";
  for (const [i, object] of objects.entries()) {
    table += `${String(pdf.length).padStart(10, "0")} 00000 n \n`;
    pdf += `${i + 1} 0 obj\n${object}\nendobj\n`;
  }
  return `${pdf}${table}trailer\n<< /Size 5 /Root 1 0 R >>\nstartxref\n${pdf.length}\n%%EOF\n`;
}
