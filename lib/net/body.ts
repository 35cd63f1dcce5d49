/** Collects a stream's bytes, up to a limit. What arrived stays available if the stream breaks. */
export class Body {
  #chunks: Uint8Array[] = [];
  #length = 0;

  /** Reads to the end. False, with the stream cancelled, if it holds more than `maxBytes`. */
  async fill(stream: ReadableStream<Uint8Array>, maxBytes: number): Promise<boolean> {
    for await (const chunk of stream) {
      if (this.#length + chunk.length > maxBytes) return false;
      this.#length += chunk.length;
      this.#chunks.push(chunk);
    }
    return true;
  }

  bytes(): Uint8Array<ArrayBuffer> {
    const bytes = new Uint8Array(this.#length);
    let offset = 0;
    for (const chunk of this.#chunks) {
      bytes.set(chunk, offset);
      offset += chunk.length;
    }
    return bytes;
  }
}
