import { join } from "node:path";
import { runCli } from "../../lib/cli/run.ts";
import { systemClock } from "../../lib/host/clock.ts";
import { systemOutput } from "../../lib/host/streams.ts";
import { createContext } from "../../lib/host/system.ts";
import { Deadline } from "../../lib/net/deadline.ts";
import { isLoopback } from "../../lib/net/proxy.ts";

let scratch;

/** A new empty folder, removed when the test file ends. */
export function tempDir() {
  if (!scratch) {
    scratch = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "dowse-test-" }));
    addEventListener("unload", () => Deno.removeSync(scratch, { recursive: true }));
  }
  return Deno.makeTempDirSync({ dir: scratch });
}

/** The variables of a user whose home, config, cache and temp folders are all inside `home`. */
export function homeEnv(home) {
  Deno.mkdirSync(join(home, "tmp"), { recursive: true });
  return {
    HOME: home,
    USERPROFILE: home,
    TMPDIR: join(home, "tmp"),
    XDG_CONFIG_HOME: join(home, ".config"),
    XDG_CACHE_HOME: join(home, ".cache"),
  };
}

/**
 * A context with its own home and environment, captured streams, and no way off this machine.
 * Options: `env`, `home`, `config` (TOML text), `stdin`, `terminal`, `cancel` (a signal standing
 * for Ctrl-C), and any part of Context, such as `fetch`, `resolve`, `clock` or `os`.
 */
export function testContext(options = {}) {
  const { env = {}, home = tempDir(), config, stdin = "", terminal = false, cancel, ...parts } =
    options;
  const variables = { ...homeEnv(home), ...env };
  if (config !== undefined) {
    Deno.mkdirSync(join(home, ".config", "dowse"), { recursive: true });
    Deno.writeTextFileSync(join(home, ".config", "dowse", "config.toml"), config);
  }
  const [out, err] = [capture(terminal), capture(terminal)];
  const ctx = createContext({
    env: (name) => variables[name],
    stdin: { readable: new Blob([stdin]).stream(), isTerminal: false },
    stdout: out.output,
    stderr: err.output,
    interrupted: () => cancel ?? new AbortController().signal,
    clock: { ...systemClock, startedAt: Date.now() },
    fetch: (url, init) =>
      isLoopback(url.hostname)
        ? fetch(url, init)
        : Promise.reject(new Error(`client error (Connect): dns error: tests stay on loopback`)),
    resolve: (hostname) =>
      hostname === "localhost"
        ? Promise.resolve(["127.0.0.1"])
        : Promise.reject(new Error("tests resolve no names")),
    ...parts,
  });
  return Object.assign(ctx, { home, stdoutText: out.text, stderrText: err.text });
}

/** Runs a command line inside this process. Takes the options of `testContext`. */
export async function dowse(argv, options = {}) {
  const ctx = testContext(options);
  const code = await runCli(ctx, argv);
  return outcome(code, ctx.stdoutText(), ctx.stderrText(), ctx.home);
}

export function outcome(code, stdout, stderr, home) {
  return {
    code,
    stdout,
    stderr,
    home,
    json() {
      try {
        return JSON.parse(stdout);
      } catch {
        throw new Error(`Not JSON (exit ${code}):\n${stdout}\n${stderr}`);
      }
    },
  };
}

export function deadlineIn(ms = 30_000) {
  return Deadline.after(systemClock, ms);
}

/** A clock whose sleeps return at once, move its time on, and are listed in `slept`. */
export function fakeClock(startedAt = Date.now()) {
  let now = startedAt;
  const slept = [];
  return {
    startedAt,
    slept,
    now: () => now,
    advance: (ms) => now += ms,
    sleep(ms, signal) {
      if (signal?.aborted) return Promise.reject(signal.reason);
      slept.push(ms);
      now += ms;
      return Promise.resolve();
    },
  };
}

function capture(isTerminal) {
  const decoder = new TextDecoder();
  let text = "";
  const writeSync = (bytes) => {
    text += decoder.decode(bytes, { stream: true });
    return bytes.length;
  };
  const output = systemOutput({ writeSync, isTerminal: () => isTerminal }, "throw");
  return { output, text: () => text };
}
