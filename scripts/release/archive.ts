// Both formats are written with fixed dates and owners, so the same files give the same archive.
import { Buffer } from "node:buffer";
import { crc32, deflateRawSync, gzipSync } from "node:zlib";

export interface ArchiveEntry {
  /** ASCII, under 100 characters, with no folder. */
  readonly name: string;
  readonly bytes: Uint8Array;
  readonly mode: number;
}

const TAR_BLOCK = 512;
/** 1980-01-01, the first day that zip can state: in its own encoding, and in seconds. */
const [ZIP_DATE, TAR_TIME] = [0x21, 315_532_800];

export function tarGz(entries: readonly ArchiveEntry[], level: number): Uint8Array<ArrayBuffer> {
  const blocks = entries.flatMap((entry) => [
    tarHeader(entry),
    entry.bytes,
    Buffer.alloc(-entry.bytes.length & (TAR_BLOCK - 1)),
  ]);
  return new Uint8Array(
    gzipSync(Buffer.concat([...blocks, Buffer.alloc(2 * TAR_BLOCK)]), { level }),
  );
}

function tarHeader({ name, bytes, mode }: ArchiveEntry): Buffer {
  const octal = (value: number, width: number) => `${value.toString(8).padStart(width - 1, "0")}\0`;
  const header = Buffer.alloc(TAR_BLOCK);
  header.write(name);
  const [owner, blankChecksum, plainFile] = [octal(0, 8), " ".repeat(8), "0"];
  header.write(octal(mode, 8) + owner + owner + octal(bytes.length, 12) + octal(TAR_TIME, 12), 100);
  header.write(blankChecksum + plainFile, 148);
  header.write("ustar\x0000", 257);
  header.write(octal(header.reduce((sum, byte) => sum + byte), 7), 148);
  return header;
}

export function zip(entries: readonly ArchiveEntry[], level: number): Uint8Array<ArrayBuffer> {
  const [files, index]: [Buffer[], Buffer[]] = [[], []];
  for (const { name, bytes, mode } of entries) {
    const packed = deflateRawSync(bytes, { level });
    const [version, deflate, madeOnUnix, regularFile] = [20, 8, 0x314, 0o100000];
    const facts = Buffer.concat([
      u16(version, 0, deflate, 0, ZIP_DATE),
      u32(crc32(bytes), packed.length, bytes.length),
      u16(name.length, 0),
    ]);
    const placement = [u16(0, 0, 0, 0, regularFile | mode), u32(totalLength(files))];
    index.push(u32(0x02014b50), u16(madeOnUnix), facts, ...placement, Buffer.from(name));
    files.push(u32(0x04034b50), facts, Buffer.from(name), packed);
  }
  const end = [
    u32(0x06054b50),
    u16(0, 0, entries.length, entries.length),
    u32(totalLength(index), totalLength(files)),
    u16(0),
  ];
  return new Uint8Array(Buffer.concat([...files, ...index, ...end]));
}

function totalLength(parts: readonly Buffer[]): number {
  return parts.reduce((sum, part) => sum + part.length, 0);
}

// Zip is little-endian, as is every machine that Deno runs on.
const u16 = (...values: number[]) => Buffer.from(Uint16Array.from(values).buffer);
const u32 = (...values: number[]) => Buffer.from(Uint32Array.from(values).buffer);
