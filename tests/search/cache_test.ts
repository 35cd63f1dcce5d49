import assert from "node:assert/strict";
import { join } from "node:path";
import { listFolder } from "../../lib/host/files.ts";
import { dowse, fakeClock, tempDir } from "../support/context.ts";
import { hnReply, json, pages, searchJson, serveServices } from "./support.ts";

const HN = ["sqlite wal", "--source", "hn"];
const good = () => hnReply(pages("example.org"));

Deno.test("a good reply is reused for a day, and the receipt says so", async () => {
  await using services = serveServices({ hn: good });
  const options = { env: services.env, home: tempDir() };
  const first = await searchJson(HN, options);
  const second = await searchJson(HN, options);
  assert.deepEqual([first.sources[0].cached, second.sources[0].cached], [false, true]);
  assert.deepEqual(second.results, first.results);
  const receipt = (await dowse(["search", ...HN, "--count", "10"], options)).json();
  assert.match(receipt.cache.note, /^Served from the local cache: hn/);
  assert.equal(services.requests.length, 1);
  await searchJson(HN, { ...options, clock: fakeClock(Date.now() + 86_400_001) });
  assert.equal(services.requests.length, 2);
});

Deno.test("every filter is part of the cache key, and --no-cache asks again", async () => {
  await using services = serveServices({ hn: good });
  const options = { env: services.env, home: tempDir() };
  const variations = [
    [],
    ["--since", "2020-01-01"],
    ["--until", "2020-01-01"],
    ["--site", "example.org"],
    ["--exclude-site", "example.org"],
    ["--count", "2"],
    ["--no-cache"],
  ];
  for (const flags of variations) await searchJson([...HN, ...flags], options);
  assert.equal(services.requests.length, variations.length);
});

Deno.test("an empty or failed reply is not cached", async () => {
  for (const bad of [() => hnReply([]), () => json({}, 500)]) {
    await using services = serveServices({
      hn: () => services.requests.length > 1 ? good() : bad(),
    });
    const options = { env: services.env, home: tempDir() };
    await searchJson(HN, options);
    assert.equal((await searchJson(HN, options)).status, "ok");
  }
});

Deno.test("a corrupt entry is a miss", async () => {
  await using services = serveServices({ hn: good });
  const options = { env: services.env, home: tempDir() };
  const folder = join(options.home, ".cache", "dowse", "replies");
  await searchJson(HN, options);
  for (
    const damage of ["", `{"version":1,"hi`, `{"version":1,"written_at":${Date.now()},"hits":[7]}`]
  ) {
    const { name } = listFolder(folder).find(({ name }) => name.endsWith(".json"));
    Deno.writeTextFileSync(join(folder, name), damage);
    const run = await searchJson(HN, options);
    assert.deepEqual([run.status, run.sources[0].cached], ["ok", false]);
  }
});

Deno.test("an unwritable cache costs one warning, with or without a usable temp folder", async () => {
  await using services = serveServices({ hn: good });
  const file = join(tempDir(), "file");
  Deno.writeTextFileSync(file, "");
  const env = { ...services.env, DOWSE_CACHE_DIR: join(file, "cache") };
  const home = tempDir();
  const moved = await searchJson(HN, { env, home });
  assert.match(moved.stderr, /^dowse: Cannot write to the cache .* caching in .*\n$/);
  assert.equal((await searchJson(HN, { env, home })).sources[0].cached, true);
  const uncached = await searchJson(HN, { env: { ...env, TMPDIR: file } });
  assert.equal(uncached.status, "ok");
  assert.match(uncached.stderr, /^dowse: .* carrying on without a cache.*\n$/);
});
