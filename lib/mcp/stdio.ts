import process from "node:process";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import type { Context } from "../host/context.ts";
import { oneLine } from "../text/printable.ts";
import { createServer } from "./server.ts";

/** Serves both protocol generations until the host closes stdin or stdout, or sends a signal. */
export async function serveOverStdio(ctx: Context): Promise<void> {
  // Stdout carries JSON-RPC alone, whatever a library logs.
  console.log = console.info = console.debug = console.error;
  const ended = new Promise((resolve) => {
    process.stdin.once("end", resolve).once("close", resolve);
    process.stdout.once("error", resolve);
    ctx.interrupted().addEventListener("abort", resolve);
  });
  const connection = serveStdio(() => createServer(ctx), {
    onerror: (error) => ctx.stderr.write(`dowse: ${oneLine(error.message).slice(0, 300)}\n`),
  });
  await ended;
  await connection.close();
}
