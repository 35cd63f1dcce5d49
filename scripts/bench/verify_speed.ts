// The whole `verify` command: against fetching its pages in turn, and against ten times the claims.
import { join } from "node:path";
import type { Verification } from "../../lib/verify/mod.ts";
import { dowseBundle, runScript, scratchFolder, scratchScript, sideBySide } from "./processes.ts";
import type { Row } from "./row.ts";

const HOSTS = 20;
const LATENCY_MS = 200;
const PARAGRAPHS = 120;

export async function measure(): Promise<Row[]> {
  await using slow = startHosts(LATENCY_MS);
  await using quick = startHosts(0);
  const inTurn = scratchScript("for (const url of Deno.args) await (await fetch(url)).text();");
  const network = await sideBySide(1, {
    inTurn: async () => (await runScript(inTurn, slow.urls(100))).ms,
    verify: () => timeVerify(slow.urls(100)),
  });
  const size = await sideBySide(3, {
    small: () => timeVerify(quick.urls(100)),
    large: () => timeVerify(quick.urls(1000)),
  });
  return [{
    measure: `Verifying 100 citations on ${HOSTS} hosts, against fetching in turn`,
    value: network.inTurn / network.verify,
    unit: "x",
    atLeast: 8,
    detail: `${Math.round(network.verify)} ms against ${Math.round(network.inTurn)} ms`,
  }, {
    measure: "Verifying 1,000 claims, against 100",
    value: size.large / size.small,
    unit: "x",
    atMost: 12,
    detail: `${Math.round(size.large)} ms against ${Math.round(size.small)} ms; a page for each`,
  }];
}

/** Every second claim has a wrong figure, which makes the judge search the whole page too. */
async function timeVerify(urls: readonly string[]): Promise<number> {
  const report = join(scratchFolder(), "report.md");
  const claims = urls.map((url, n) => `${fact(n, 60, n % 2 ? 77_777 : undefined)} [${n}](${url})`);
  Deno.writeTextFileSync(report, claims.join("\n\n"));
  const run = await runScript(await dowseBundle(), ["verify", report, "--allow-private"]);
  const { summary }: Verification = JSON.parse(run.stdout);
  if (summary.pass !== urls.length / 2 || summary.fail !== urls.length / 2) {
    throw new Error(`wrong verdicts: ${JSON.stringify(summary)}`);
  }
  return run.ms;
}

function fact(page: number, paragraph: number, tonnes = 1000 + page + paragraph): string {
  const cargo = ["grain", "timber", "steel", "cement", "fruit", "paper", "salt"][paragraph % 7];
  return `Berth ${paragraph} of the northern harbour handled ${tonnes} tonnes of ${cargo} ` +
    `during its busiest week, according to the yearly survey of the port authority.`;
}

function pageHtml(page: number): string {
  const paragraphs = Array.from({ length: PARAGRAPHS }, (_, i) => `<p>${fact(page, i)}</p>`);
  return `<!doctype html><title>Harbour survey</title><nav><a href="/">Home</a></nav>` +
    `<article>${paragraphs.join("")}</article><footer>Sample data</footer>`;
}

function startHosts(latencyMs: number) {
  const servers = Array.from(
    { length: HOSTS },
    (_, i) =>
      Deno.serve({ hostname: `127.0.0.${i + 1}`, port: 0, onListen() {} }, async ({ url }) => {
        await new Promise((resolve) => setTimeout(resolve, latencyMs));
        const body = pageHtml(Number(new URL(url).pathname.slice(1)));
        return new Response(body, { headers: { "content-type": "text/html; charset=utf-8" } });
      }),
  );
  return {
    urls: (count: number) =>
      Array.from({ length: count }, (_, page) => {
        const { hostname, port } = servers[page % HOSTS]!.addr;
        return `http://${hostname}:${port}/${page}`;
      }),
    async [Symbol.asyncDispose]() {
      await Promise.all(servers.map((server) => server.shutdown()));
    },
  };
}
