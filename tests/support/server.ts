/**
 * A loopback server; use it with `await using`. The handler gets `{ method, url, path, query,
 * headers, body, json(), form }`, and every request is also kept in `requests`.
 */
export function serve(handler, { hostname = "127.0.0.1", ...tls } = {}) {
  const requests = [];
  const stop = new AbortController();
  const stopped = new Promise((resolve) =>
    stop.signal.addEventListener("abort", () => resolve(new Response(null, { status: 503 })))
  );
  const server = Deno.serve(
    { hostname, port: 0, signal: stop.signal, onListen() {}, ...tls },
    async (incoming) => {
      const url = new URL(incoming.url);
      const { method, headers } = incoming;
      const body = await incoming.text();
      const request = {
        method,
        url,
        path: url.pathname,
        query: Object.fromEntries(url.searchParams),
        headers: new Headers(headers),
        body,
        json: () => JSON.parse(body),
        form: Object.fromEntries(new URLSearchParams(body)),
      };
      requests.push(request);
      return await Promise.race([handler(request), stopped]);
    },
  );
  const close = async () => {
    stop.abort();
    await server.finished;
  };
  const url = `${tls.cert ? "https" : "http"}://${hostname}:${server.addr.port}`;
  return { url, requests, close, [Symbol.asyncDispose]: close };
}

export function html(body, init = {}) {
  const headers = { "content-type": "text/html; charset=utf-8", ...init.headers };
  return new Response(body, { ...init, headers });
}

/** For a handler that never answers. */
export function hang() {
  return new Promise(() => {});
}

/** A 200 whose body comes a byte at a time and never ends. */
export function drip(headers = {}) {
  let timer;
  const body = new ReadableStream({
    start(controller) {
      timer = setInterval(() => controller.enqueue(new Uint8Array([32])), 20);
      Deno.unrefTimer(timer);
    },
    cancel: () => clearInterval(timer),
  });
  return new Response(body, { headers });
}

/** A server that reads a request, sends `firstBytes` and drops the connection. */
export function serveReset(firstBytes = "") {
  const listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  const state = { connections: 0 };
  const accepting = (async () => {
    for await (using connection of listener) {
      state.connections++;
      await connection.read(new Uint8Array(65536)).catch(() => {});
      await connection.write(new TextEncoder().encode(firstBytes)).catch(() => {});
    }
  })();
  return Object.assign(state, {
    url: `http://127.0.0.1:${listener.addr.port}`,
    async [Symbol.asyncDispose]() {
      listener.close();
      await accepting;
    },
  });
}

/** A loopback address where nothing listens. */
export function closedUrl() {
  using listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  return `http://127.0.0.1:${listener.addr.port}`;
}
