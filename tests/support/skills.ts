import { join } from "node:path";
import { listFolder } from "../../lib/host/files.ts";
import { ROOT } from "./needs.ts";

export const SKILLS = ["multi-search", "supersearch", "ultra-research", "xsearch"];

/** The text of every file below a folder, by its path from there. */
export function filesIn(folder, prefix = "") {
  return Object.fromEntries(
    listFolder(join(folder, prefix)).flatMap(({ name, isDirectory }) =>
      isDirectory
        ? Object.entries(filesIn(folder, `${prefix}${name}/`))
        : [[prefix + name, Deno.readTextFileSync(join(folder, prefix, name))]]
    ),
  );
}

/** A folder's Markdown files, as `[path, text]`. */
export function markdownIn(...folder) {
  return Object.entries(filesIn(join(ROOT, ...folder))).filter(([path]) => path.endsWith(".md"));
}
