/** `(target "title")` after a link's text. One level of brackets may nest, as on Wikipedia. */
const LINK_TARGET = /(?<=\])\((?:[^()\n]|\([^()\n]{0,200}\)){1,2000}\)/g;

/** Markdown with the targets of its links and images turned into spaces, so offsets still hold. */
export function blankLinkTargets(markdown: string): string {
  return markdown.replace(
    LINK_TARGET,
    (target) => /^\(<?(?:[a-z]+:|[/#.])/i.test(target) ? " ".repeat(target.length) : target,
  );
}
