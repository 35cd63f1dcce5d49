import { type Finding, quoted } from "./finding.ts";
import { hasAny, OPPOSITES } from "./opposites.ts";
import { keysOf, type Sentence } from "./page_index.ts";
import { likeness, SAME_FACT, type Support } from "./support.ts";
import { termWeight } from "./term_weights.ts";

const NEGATION = new RegExp(
  [
    "\\b(?:not(?! only| just|-)|never|no(?![.-]| \\d)|none|neither|nor|cannot|without|unable|" +
    "free (?:of|from)(?! charge)|lack(?:s|ed|ing)?|" +
    "(?:fail|refus|declin)(?:e|e?s|ed|ing)? to)\\b|n't\\b",
    // Not where the character is part of a word that denies nothing, such as "different".
    "不(?![同仅断少但过久错管论])|没有?|未(?!来)|无(?![论线数人限])|并非",
  ].join("|"),
  "gi",
);
const CLAUSE_END = /[,;:()"?!。、—]|\.(?: |$)| but /;
/** How many terms after a negation it is taken to deny. */
const SCOPE = 3;
const ECHO = 0.85;
const MOST_TIES = 20;

/** A claim must not deny what the page asserts, assert what it denies, or turn it round. */
export function checkPolarity(support: Support): Finding[] {
  const closest = closestSentences(support);
  if (closest.length === 0) return [];
  const finding = deniedByClaim(support, closest) ?? deniedByPage(support, closest) ??
    reversed(support, closest);
  return finding ? [finding] : [];
}

/** The sentences that hold most of the claim's terms: several, if they tie. */
function closestSentences({ best, matches }: Support): Sentence[] {
  const most = Math.max(...best.map((sentence) => matches.get(sentence)?.length ?? 0));
  return [...matches].filter(([, held]) => held.length === most).slice(0, MOST_TIES).map((
    [sentence],
  ) => sentence);
}

function deniedByClaim(support: Support, closest: Sentence[]): Finding | undefined {
  // Where one sentence is nearly the claim, a negation in some other one settles nothing.
  const isEchoed = likeness(support, closest[0]!) >= ECHO;
  const theirs = [...new Set(isEchoed ? closest : [...closest, ...support.best])]
    .flatMap(({ plain }) => denials(plain));
  const alone = denials(support.claim).find(({ keys, text }) => {
    const partner = theirs.findIndex((denial) =>
      keys[0] === denial.keys[0] || keys.includes(denial.keys[0]!) || denial.keys.includes(keys[0]!)
    );
    if (partner >= 0) theirs.splice(partner, 1);
    return partner < 0 && !support.pages.some((page) => keys.length > 1 && page.hasWording(text));
  });
  return alone && {
    verdict: "WEAK",
    reason: `The claim has a negation, ${quoted(alone.text, 40)}, that the page does not`,
    shownBy: support.best[0],
  };
}

function deniedByPage(support: Support, closest: Sentence[]): Finding | undefined {
  const deniedToo = new Set(denials(support.claim).flatMap(({ keys }) => keys));
  const asserted = new Set(keysOf(support.claim).filter((key) => !deniedToo.has(key)));
  const reach = likeness(support, closest[0]!) >= SAME_FACT ? SCOPE : 1;
  const conflict = ({ plain, keys: all }: Sentence) => {
    const found = denials(plain);
    const count = (key: string, keys: string[]) => keys.filter((other) => other === key).length;
    // A term that the sentence also uses outside any negation is not simply denied.
    const isDenied = (key: string) =>
      count(key, all) <= count(key, found.flatMap(({ keys }) => keys));
    return found.find(({ keys }) =>
      !keys.some((key) => deniedToo.has(key)) &&
      keys.slice(0, reach).some((key) => asserted.has(key) && isDenied(key))
    );
  };
  if (!closest.every(conflict)) return undefined;
  const shownBy = closest[0]!;
  const text = quoted(conflict(shownBy)!.text, 40);
  const reason = `The page has a negation, ${text}, that the claim does not`;
  return { verdict: "WEAK", reason, shownBy };
}

function reversed({ keys, best }: Support, closest: Sentence[]): Finding | undefined {
  const isReversed = OPPOSITES.some(([ours, theirs]) =>
    hasAny(keys, ours) && !hasAny(keys, theirs) &&
    closest.every((sentence) => hasAny(sentence.keys, theirs) && !hasAny(sentence.keys, ours))
  );
  if (!isReversed) return undefined;
  return { verdict: "WEAK", reason: "The page has a word of opposite meaning", shownBy: best[0] };
}

/** Each negation with the rest of its clause, and the terms that it bears on. */
function denials(plain: string): { text: string; keys: string[] }[] {
  return [...plain.matchAll(NEGATION)].map(({ 0: word, index }) => {
    const from = index + word.length;
    const clause = plain.slice(from, from + 120).split(CLAUSE_END, 1)[0]!;
    const before = plain.slice(Math.max(0, index - 40), index);
    const all = keysOf(clause);
    const telling = all.filter((key) => termWeight(key) === 1);
    const after = (telling.length ? telling : all).slice(0, SCOPE);
    return {
      text: (word === "n't" ? /[A-Za-z]*$/.exec(before)![0] : "") + word + clause,
      keys: after.length ? after : keysOf(before).slice(-1),
    };
  });
}
