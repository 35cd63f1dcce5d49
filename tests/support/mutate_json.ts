import * as fc from "fast-check";

/** An arbitrary: `sample` with one value, at any depth, replaced by some other JSON. */
export function mutated(sample) {
  const other = fc.oneof(
    fc.constantFrom(null, "", -1, 1e300, [], {}),
    fc.jsonValue({ maxDepth: 2 }),
  );
  return fc.tuple(fc.constantFrom(...paths(sample)), other)
    .map(([path, value]) => replaced(sample, path, value));
}

function paths(value) {
  const inside = value && typeof value === "object" ? Object.entries(value) : [];
  return [[], ...inside.flatMap(([key, child]) => paths(child).map((path) => [key, ...path]))];
}

function replaced(node, [key, ...rest], value) {
  if (key === undefined) return value;
  return Object.assign(structuredClone(node), { [key]: replaced(node[key], rest, value) });
}
