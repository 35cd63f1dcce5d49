import assert from "node:assert/strict";
import { send } from "../../lib/net/http.ts";
import { deadlineIn, testContext } from "../support/context.ts";
import { closedUrl, drip, hang, serve, serveReset } from "../support/server.ts";

const get = (url, { ms, ctx = testContext(), options, ...request } = {}) =>
  send(ctx, { url: new URL(url), ...request }, deadlineIn(ms), options);

Deno.test("send() times out on a server that never answers, and on one that drips", async () => {
  await using server = serve(({ path }) => path === "/hang" ? hang() : drip());
  await assert.rejects(get(`${server.url}/hang`, { ms: 100 }), { kind: "timeout" });
  await assert.rejects(get(`${server.url}/drip`, { ms: 100 }), { kind: "timeout" });
});

Deno.test("send() tells a refused connection from a broken one", async () => {
  await assert.rejects(get(closedUrl()), { kind: "connect", message: /refused/ });
  await using early = serveReset();
  await assert.rejects(get(early.url), { kind: "reset" });
  await using late = serveReset("HTTP/1.1 200 OK\r\ncontent-length: 99\r\n\r\nabc");
  await assert.rejects(get(late.url), { kind: "reset" });
  const partial = await get(late.url, { options: { keepPartial: true } });
  assert.deepEqual([partial.text, partial.cutOff.kind], ["abc", "reset"]);
});

Deno.test("send() caps a body of undeclared length while reading it", async () => {
  await using server = serve(() =>
    new Response(new ReadableStream({ pull: (body) => body.enqueue(new Uint8Array(1000)) }))
  );
  await assert.rejects(get(server.url, { options: { maxBytes: 50_000 } }), { kind: "too_large" });
});

Deno.test("send() follows ten redirects, checks each, and refuses the eleventh", async () => {
  await using server = serve(({ path, url }) => {
    const left = Number(path.slice(1));
    return left ? Response.redirect(new URL(`/${left - 1}`, url)) : new Response("end");
  });
  const checked = [];
  const checkUrl = (url) => Promise.resolve(checked.push(url.pathname));
  const reply = await get(`${server.url}/10`, { options: { checkUrl } });
  assert.deepEqual([reply.url.pathname, reply.text, checked.length], ["/0", "end", 11]);
  await assert.rejects(get(`${server.url}/11`), /more than 10 times/);
});

Deno.test("send() takes an echoed key out of the reply", async () => {
  const key = "sk-dummy/key+1";
  await using server = serve(({ url }) => Response.json({ key, url }, { status: 401 }));
  const reply = await get(`${server.url}/?key=${encodeURIComponent(key)}`, { secrets: [key] });
  assert.doesNotMatch(reply.text, /dummy/);
  assert.equal(reply.json().key, "[redacted]");
});

Deno.test("send() never forwards a key to another origin or sends it in the clear", async () => {
  await using other = serve(() => new Response("other"));
  await using server = serve(() => Response.redirect(other.url, 307));
  const keyed = { headers: { "x-api-key": "dummy-key" }, secrets: ["dummy-key"] };
  await assert.rejects(get(server.url, keyed), { kind: "refused" });
  assert.equal(other.requests.length, 0);
  await assert.rejects(get("http://service.test/", keyed), /plain HTTP/);
  const ctx = testContext({ env: { HTTP_PROXY: "http://proxy.test:3128" } });
  await assert.rejects(get(other.url, { ...keyed, ctx }), { fix: /NO_PROXY/ });
});

Deno.test("send() does not quote a header that cannot be sent", async () => {
  const failure = await get(closedUrl(), { headers: { authorization: "a\nsecret" } })
    .catch((error) => error);
  assert.equal(failure.kind, "usage");
  assert.doesNotMatch(failure.message, /secret/);
});

Deno.test("Reply.json() holds no key that the body spelt with Unicode escapes", async () => {
  await using server = serve(() => new Response(String.raw`{"error":"Bad: dummy\u002Bk\u0065y"}`));
  const reply = await get(server.url, { secrets: ["dummy+key"] });
  assert.deepEqual(reply.json(), { error: "Bad: [redacted]" });
});
