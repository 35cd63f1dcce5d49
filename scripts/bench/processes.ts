import { join, resolve } from "node:path";
import { median } from "./row.ts";

export const ROOT = resolve(import.meta.dirname!, "..", "..");

export function corpusPath(...parts: string[]): string {
  return sharedPath("corpus", ...parts);
}

/** Corpora and recordings belong to others, so they are kept beside the checkout. */
export function sharedPath(...parts: string[]): string {
  const shared = Deno.env.get("DOWSE_SHARED") ?? resolve(ROOT, "..", "shared");
  const path = join(shared, ...parts);
  try {
    Deno.statSync(path);
  } catch {
    throw new Error(`needs the data at ${path} (see docs/benchmarks.md)`);
  }
  return path;
}

let scratch: string | undefined;

/** A new empty folder, removed when the benchmark ends. */
export function scratchFolder(): string {
  if (!scratch) {
    const folder = scratch = Deno.makeTempDirSync({ prefix: "dowse-bench-" });
    addEventListener("unload", () => Deno.removeSync(folder, { recursive: true }));
  }
  return Deno.makeTempDirSync({ dir: scratch });
}

let built: Promise<string> | undefined;

/** The path of a fresh bundle's `main.js`, built once a run. */
export function dowseBundle(): Promise<string> {
  return built ??= import("../bundle.ts").then(({ bundle }) => bundle(scratchFolder()));
}

export interface Run {
  ms: number;
  code: number;
  stdout: string;
}

export interface RunOptions {
  env?: Record<string, string>;
  /** Default: a new one, so that nothing is cached. */
  home?: string;
  /** Default 0. Any other exit code is an error: a failed run must not count as a fast one. */
  expectCode?: number;
}

const PERMISSIONS = ["read", "write", "env", "sys", "run", "net=127.0.0.0/8"];
let denoDir: string | undefined;

/** Runs a bundled script in a process of its own, which can reach loopback only. */
export async function runScript(
  script: string,
  args: readonly string[],
  { env, home = scratchFolder(), expectCode = 0 }: RunOptions = {},
): Promise<Run> {
  const command = new Deno.Command(Deno.execPath(), {
    args: ["run", "--no-config", ...PERMISSIONS.map((name) => `--allow-${name}`), script, ...args],
    cwd: home,
    clearEnv: true,
    env: { HOME: home, DENO_DIR: denoDir ??= scratchFolder(), DENO_NO_UPDATE_CHECK: "1", ...env },
  });
  const start = performance.now();
  const { code, stdout, stderr } = await command.output();
  const ms = performance.now() - start;
  const decoder = new TextDecoder();
  if (code !== expectCode) {
    throw new Error(`"${args.join(" ").slice(0, 80)}" exited ${code}: ${decoder.decode(stderr)}`);
  }
  return { ms, code, stdout: decoder.decode(stdout) };
}

/** The peak resident memory of a run, in MB, as the kernel reports it. Linux only. */
export async function peakMemory(
  script: string,
  args: readonly string[],
  options: RunOptions = {},
): Promise<number> {
  const folder = scratchFolder();
  const [probe, status] = [join(folder, "probe.js"), join(folder, "status")];
  // The probe has no right to read /proc, so a child copies the file for it.
  Deno.writeTextFileSync(
    probe,
    `addEventListener("unload", () => new Deno.Command("/bin/cp", {
      args: ["/proc/" + Deno.pid + "/status", ${JSON.stringify(status)}],
    }).outputSync());
    await import(${JSON.stringify(script)});`,
  );
  await runScript(probe, args, options);
  return Number(/VmHWM:\s+(\d+)/.exec(Deno.readTextFileSync(status))?.[1]) / 1024;
}

/** The median of each figure, taken in turns after one warm-up, so that noise hits all alike. */
export async function sideBySide<Name extends string>(
  rounds: number,
  figures: Record<Name, () => Promise<number>>,
): Promise<Record<Name, number>> {
  const names = Object.keys(figures) as Name[];
  const samples = names.map((): number[] => []);
  for (let round = 0; round <= rounds; round++) {
    for (const [i, name] of names.entries()) {
      const figure = await figures[name]();
      if (round > 0) samples[i]!.push(figure);
    }
  }
  const medians = names.map((name, i) => [name, median(samples[i]!)]);
  return Object.fromEntries(medians);
}

/** Writes a script into a scratch folder and returns its path. */
export function scratchScript(source: string): string {
  const path = join(scratchFolder(), "script.js");
  Deno.writeTextFileSync(path, source);
  return path;
}
