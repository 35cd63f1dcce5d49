import { join } from "node:path";
import type { Verdict } from "../../../lib/verify/judge/judge.ts";
import type { Verification } from "../../../lib/verify/mod.ts";
import { dowseBundle, runScript, scratchFolder } from "../processes.ts";

export interface Trial {
  claim: string;
  /** The page that it cites. */
  sentences: readonly string[];
}

/**
 * The verdicts of the real command, with each page served as HTML from loopback. A mark after a
 * claim of several sentences covers only the last, as in any report.
 */
export async function verdictsOfCommand(trials: readonly Trial[]): Promise<Verdict[]> {
  const pages = [...new Set(trials.map(({ sentences }) => sentences))];
  await using server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, ({ url }) => {
    const body = asHtml(pages[Number(new URL(url).pathname.slice(1))]!);
    return new Response(body, { headers: { "content-type": "text/html; charset=utf-8" } });
  });
  const report = join(scratchFolder(), "report.md");
  const cite = ({ claim, sentences }: Trial) =>
    `${claim} [source](http://127.0.0.1:${server.addr.port}/${pages.indexOf(sentences)})\n\n`;
  Deno.writeTextFileSync(report, trials.map(cite).join(""));
  const { stdout } = await runScript(await dowseBundle(), ["verify", report, "--allow-private"]);
  const { claims }: Verification = JSON.parse(stdout);
  if (claims.length !== trials.length) {
    throw new Error(`${claims.length} of ${trials.length} claims found`);
  }
  return claims.map(({ verdict }) => verdict);
}

function asHtml(sentences: readonly string[]): string {
  const escape = (text: string) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  const paragraphs = sentences.map((sentence) => `<p>${escape(sentence)}</p>`);
  return `<!doctype html><html><body>${paragraphs.join("\n")}</body></html>`;
}
