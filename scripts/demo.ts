// Usage: deno task demo. Runs search, extract and verify on a sample site served from loopback,
// in a temporary home, so it needs no network and leaves nothing behind.
import { painter } from "../lib/cli/output.ts";
import { runCli } from "../lib/cli/run.ts";
import { systemClock } from "../lib/host/clock.ts";
import { createContext, systemContext } from "../lib/host/system.ts";
import { sampleReport, sampleSite } from "./demo/site.ts";

const system = systemContext();
const paint = painter(system);
const say = (text: string) => system.stdout.writeStyled(`${text}\n`);

const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, sampleSite);
const origin = `http://127.0.0.1:${server.addr.port}`;
const home = Deno.makeTempDirSync({ prefix: "dowse-demo-" });
const variables: Record<string, string | undefined> = {
  HOME: home,
  USERPROFILE: home,
  NO_COLOR: system.env("NO_COLOR"),
  SEARXNG_URL: origin,
  DOWSE_GITHUB_URL: origin,
  DOWSE_ALLOW_PRIVATE: "1",
};

async function show(remark: string, ...argv: string[]): Promise<void> {
  const words = argv.map((word) => word.includes(" ") ? `"${word}"` : word);
  say(`\n${paint.dim(`# ${remark}`)}\n${paint.bold(`$ dowse ${words.join(" ")}`)}\n`);
  const { stdin, stdout, stderr, interrupted } = system;
  const clock = { ...systemClock, startedAt: Date.now() };
  const env = (name: string) => variables[name];
  const code = await runCli(
    createContext({ env, stdin, stdout, stderr, interrupted, clock }),
    argv,
  );
  if (code !== 0) throw new Error(`The demo's ${argv[0]} exited ${code}`);
}

// A proxy cannot reach this machine's loopback.
Deno.env.set("NO_PROXY", "127.0.0.1");
const startFolder = Deno.cwd();
Deno.chdir(home);
try {
  say(paint.yellow("SAMPLE DATA: a made-up site on this machine. Nothing here is from the web."));
  await show(
    "One source answers and one is rate limited. The status says so.",
    ...["search", "sample island ferry", "--sources", "web,github", "--format", "human"],
  );
  await show(
    "The menu and a hidden instruction are gone; the spanned cell is in both of its rows.",
    ...["extract", `${origin}/timetable`],
  );
  Deno.writeTextFileSync("report.md", sampleReport(origin));
  await show(
    `A report with one sound claim, a wrong figure, a lost "not" and a dead link.`,
    ...["verify", "report.md", "--format", "human"],
  );
} finally {
  Deno.chdir(startFolder);
  Deno.removeSync(home, { recursive: true });
  await server.shutdown();
}
// As in the program itself, the deadlines that were not needed must not be waited for.
Deno.exit();
