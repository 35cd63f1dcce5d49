// The calls of node:path that dowse uses. Loading any node: module adds a third to the time that
// the program takes to start, so the short POSIX rules are written out; Windows's are not short.

const windows = Deno.build.os === "windows" ? await import("node:path") : undefined;

export function isAbsolute(path: string): boolean {
  return windows ? windows.isAbsolute(path) : path.startsWith("/");
}

/** Unlike node:path's, the result never ends in a separator on POSIX. */
export function join(...parts: string[]): string {
  if (windows) return windows.join(...parts);
  const path = parts.filter(Boolean).join("/");
  const root = isAbsolute(path) ? "/" : "";
  const names: string[] = [];
  for (const name of path.split("/")) {
    if (name === ".." && names.length && names.at(-1) !== "..") names.pop();
    else if (name && name !== "." && !(name === ".." && root)) names.push(name);
  }
  return root + names.join("/") || ".";
}

export function resolve(...parts: string[]): string {
  if (windows) return windows.resolve(...parts);
  const start = parts.findLastIndex(isAbsolute);
  return start < 0 ? join(Deno.cwd(), ...parts) : join(...parts.slice(start));
}

export function dirname(path: string): string {
  if (windows) return windows.dirname(path);
  const end = path.lastIndexOf("/", path.lastIndexOf(basename(path)) - 1);
  return end > 0 && basename(path) ? path.slice(0, end) : isAbsolute(path) ? "/" : ".";
}

export function basename(path: string): string {
  return windows ? windows.basename(path) : path.split("/").findLast(Boolean) ?? "";
}

/** A local file's `file:` address. */
export function fileUrl(path: string): URL {
  const absolute = windows ? resolve(path).replaceAll("\\", "/") : resolve(path);
  const escaped = encodeURI(absolute.toWellFormed()).replace(/[?#]/g, encodeURIComponent);
  // A UNC path brings its own host.
  return new URL(
    escaped.startsWith("//") ? `file:${escaped}` : `file:///${escaped.replace(/^\//, "")}`,
  );
}
