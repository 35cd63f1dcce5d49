// The usual way to do in JavaScript what `dowse extract --format json FILE...` does.
import { Readability } from "@mozilla/readability";
import { DOMParser } from "linkedom";
import TurndownService from "turndown";
import { gfm } from "turndown-plugin-gfm";

const turndown = new TurndownService({ headingStyle: "atx", codeBlockStyle: "fenced" }).use(gfm);

for (const path of Deno.args) {
  try {
    const document = new DOMParser().parseFromString(Deno.readTextFileSync(path), "text/html");
    const article = new Readability(document).parse();
    const markdown = turndown.turndown(article?.content ?? "");
    console.log(JSON.stringify({ status: "ok", title: article?.title, markdown }));
  } catch (error) {
    console.log(JSON.stringify({ status: "failed", error: String(error) }));
  }
}
