// Builders for small synthetic pages.
import assert from "node:assert/strict";

const SENTENCES = [
  "The river rose through the night, and by morning the lower fields were under water.",
  "Engineers had warned about the old sluice gate for years, but repairs were put off.",
  "Most of the harvest was already in, which spared the farms a far greater loss.",
  "A second crest is expected on Thursday, though it should be lower than the first.",
];

/** A paragraph that can be recognised by its `mark`. */
export function prose(mark, sentences = 3) {
  return `<p>${mark} begins here. ${SENTENCES.slice(0, sentences).join(" ")}</p>`;
}

export function links(name, count) {
  const item = (_, i) => `<li><a href="/${name}/${i}">${name} ${i}</a></li>`;
  return `<ul>${Array.from({ length: count }, item).join("")}</ul>`;
}

export function barePage(body, head = "") {
  return `<!doctype html><html><head><title>Flood report</title>${head}</head><body>${body}</body></html>`;
}

/** Content inside enough of a site for the model, not the rules for plain pages, to decide. */
export function busyPage(content, head = "") {
  return barePage(
    `<header><a href="/">Example</a><nav>${links("Menu", 25)}</nav></header>
    <div class="layout"><main>${content}</main>
    <aside class="sidebar"><h3>Popular</h3>${links("Sidebar", 10)}</aside></div>
    <div class="cookie-banner"><p>We use cookies to improve this site. Accept them to go on.</p></div>
    <footer>${links("Footer", 12)}<p>© 2024 Example. All rights reserved.</p></footer>`,
    head,
  );
}

export const CHROME = ["Menu 3", "Sidebar 3", "Footer 3", "We use cookies", "All rights reserved"];

export function assertText({ markdown }, { has = [], lacks = [] }) {
  assert.deepEqual(has.filter((text) => !markdown.includes(text)), [], `Lost from:\n${markdown}`);
  assert.deepEqual(lacks.filter((text) => markdown.includes(text)), [], `Left in:\n${markdown}`);
}
