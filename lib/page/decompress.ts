import { Failure } from "../host/errors.ts";
import { tooLarge } from "../host/files.ts";

/**
 * Undoes the compression that the runtime leaves in place: an encoding that a server sends
 * unasked, and gzip files such as `page.html.gz`. `what` names the bytes in an error.
 */
export async function decompress(
  bytes: Uint8Array,
  declared: string | null,
  what: string,
  maxBytes: number,
): Promise<Uint8Array> {
  const method = methodFor(bytes, declared?.trim().toLowerCase());
  if (!method) return bytes;
  const zlib = await import("node:zlib");
  // The asynchronous calls let timers fire between chunks.
  return await new Promise((resolve, reject) => {
    zlib[method](bytes, { maxOutputLength: maxBytes, chunkSize: 2 ** 18 }, (error, output) => {
      if (!error) resolve(output);
      else if (error instanceof RangeError) reject(tooLarge(`${what} once unpacked`, maxBytes));
      else reject(new Failure("malformed", `Cannot unpack ${what}: ${error.message}`));
    });
  });
}

function methodFor(bytes: Uint8Array, declared?: string) {
  const [first = 0, second = 0, third, fourth] = bytes;
  if (first === 0x1f && second === 0x8b) return "gunzip";
  if (first === 0x28 && second === 0xb5 && third === 0x2f && fourth === 0xfd) {
    return "zstdDecompress";
  }
  if (declared !== "deflate" || !bytes.length) return undefined;
  // "deflate" should have a zlib header, but some servers send the bare stream.
  return (first & 0x0f) === 8 && (first * 256 + second) % 31 === 0 ? "inflate" : "inflateRaw";
}
