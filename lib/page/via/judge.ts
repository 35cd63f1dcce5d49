import { blankLinkTargets } from "../../text/link_targets.ts";
import type { Content } from "../content.ts";

/** Past this much text a page is about something, even if that is CAPTCHAs. */
const LONGEST_WALL = 1200;
/** A notice to turn on JavaScript often stands beside real content, so the bar is lower. */
const LONGEST_SHELL = 300;
const THIN = 80;
const MENU_LINKS = 5;

const WALL_TITLE =
  /^(?:just a moment\W*|attention required!.*|access denied|403 forbidden|blocked|robot check|security check|请稍候\W*)$/i;
const WALL_TEXT = new RegExp(
  [
    "verify(?:ing)? (?:that )?you(?: are|'re) (?:a )?(?:human|not a (?:ro)?bot)",
    "(?:making|make) sure you(?: are|'re) not a (?:ro)?bot",
    "checking (?:your browser|if the site connection)",
    "enable javascript and cookies to continue",
    "enable js and disable any ad blocker",
    "you(?: have|'ve) been blocked",
    "request has been blocked",
    "unusual traffic from your",
    "press (?:&|and) hold to confirm",
    "complete the (?:security check|captcha|following challenge)",
    "you don't have permission to access",
    "完成验证后即可继续访问",
  ].join("|"),
  "i",
);
const SHELL_TEXT =
  /(?:enable|turn on|requires?|without|启用) ?javascript|javascript (?:is (?:required|disabled|not available)|must be enabled)|^\W*loading\W*$/i;
const LINK = /\[[^[\]]{0,300}\](?= {3})/g;

/** Whether a hosted reader's Markdown is the page, or only what stood in front of it. */
export function judgeMarkdown(markdown: string, title = ""): Pick<Content, "status" | "notes"> {
  const labelled = blankLinkTargets(markdown);
  const text = labelled.replace(/\s+/g, " ").replaceAll("’", "'").trim();
  if (text.length <= LONGEST_WALL && (WALL_TITLE.test(title) || WALL_TEXT.test(text))) {
    return { status: "blocked", notes: ["The reader was shown a challenge or block page."] };
  }
  if (!text || (text.length <= LONGEST_SHELL && SHELL_TEXT.test(text))) {
    return { status: "needs_javascript", notes: ["The reader was shown an empty shell."] };
  }
  const ownText = labelled.replace(LINK, "").replace(/[\s!#*+|>[\]-]+/g, "");
  if (ownText.length >= THIN) return { status: "ok", notes: [] };
  const isMenu = (labelled.match(LINK)?.length ?? 0) >= MENU_LINKS;
  return {
    status: "thin",
    notes: [
      isMenu ? "The reader found only menus and links." : "The reader found very little text.",
    ],
  };
}
