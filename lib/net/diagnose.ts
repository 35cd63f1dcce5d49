import type { Context } from "../host/context.ts";
import { Failure, type FailureKind, messageOf } from "../host/errors.ts";
import { isLoopback, proxyFor } from "./proxy.ts";

const UNREACHED: readonly FailureKind[] = ["dns", "connect", "certificate", "proxy", "sandbox"];

/** Whether the request never reached the service, so that the fault is on the way there. */
export function isUnreached(failure: Failure): boolean {
  return UNREACHED.includes(failure.kind);
}

/** The runtime says only "fetch failed". This finds the cause and says it in plain words. */
export function diagnose(ctx: Context, url: URL, error: unknown): Failure {
  if (error instanceof Failure) return error;
  const detail = causeOf(error);
  const { host } = url;
  const proxy = proxyFor(ctx, url);
  const fail = (kind: FailureKind, message: string, fix?: string) =>
    new Failure(kind, message, { fix });

  if (/certificate|UnknownIssuer/i.test(detail)) {
    const problem = /invalid peer certificate: (.+)/.exec(detail)?.[1] ?? detail;
    return fail(
      "certificate",
      `Cannot trust the TLS certificate of ${host} (${problem})`,
      "If a company proxy re-signs traffic, set DOWSE_CA_FILE to its CA certificate (PEM).",
    );
  }
  if (/Requires net access/.test(detail)) {
    return fail("sandbox", `Cannot reach ${host}: Deno was not given network access to it`);
  }
  if (/Requests to port \d+ are blocked/.test(detail)) {
    return fail("connect", `Cannot connect to ${host}: that port is reserved for another protocol`);
  }
  const connecting = /\(Connect\)/.test(detail);
  const cause = lastClause(detail);
  if (connecting && /corrupt message|handshake|fatal alert|peer is incompatible/i.test(detail)) {
    return fail("connect", `Cannot set up TLS with ${host} (${cause})`);
  }
  if (connecting && proxy) {
    return fail(
      "proxy",
      `Cannot reach ${host} through the proxy ${proxy.address} (${cause})`,
      `Check that the proxy is running and allows this host, or correct ${proxy.variable}.`,
    );
  }
  const denied = /not permitted|permission denied|os error 10013/i.test(detail);
  const marked = ctx.env("CODEX_SANDBOX_NETWORK_DISABLED") !== undefined;
  if (connecting && (denied || marked)) {
    return fail(
      "sandbox",
      `Cannot reach ${host}: a sandbox or firewall denies network access (${cause})`,
      "Let the command use the network. In Codex, set network_access = true under " +
        "[sandbox_workspace_write], or approve running it outside the sandbox.",
    );
  }
  if (/dns error|failed to lookup address/i.test(detail)) return dnsFailure(url.hostname);
  if (connecting) {
    return fail(
      "connect",
      `Cannot connect to ${host} (${cause})`,
      isLoopback(url.hostname)
        ? "Check that the server is running on that port."
        : "Check the network, firewall or sandbox; behind a proxy, set HTTPS_PROXY.",
    );
  }
  return fail("reset", `The connection to ${host} broke before the reply was complete (${cause})`);
}

export function dnsFailure(hostname: string): Failure {
  return new Failure("dns", `Cannot find ${hostname}: the DNS look-up failed`, {
    fix: "Check the name, and that this machine or sandbox is online; behind a proxy, set " +
      "HTTPS_PROXY.",
  });
}

/** The chain of causes, without the request's URL: that can hold a key, or misleading words. */
function causeOf(error: unknown): string {
  const cause = error instanceof Error && error.cause ? `: ${causeOf(error.cause)}` : "";
  return messageOf(error).replace(/https?:\/\/\S+/g, "") + cause;
}

function lastClause(detail: string): string {
  return (detail.split(": ").at(-1) ?? "").replace(/\.? \(os error -?\d+\)/, "").toLowerCase();
}
