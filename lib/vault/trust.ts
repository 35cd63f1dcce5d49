export interface VerdictCounts {
  pass: number;
  weak: number;
  fail: number;
  unchecked: number;
}

export interface Trust {
  /** (PASS + WEAK / 2) / judged, to three places; null when nothing was judged. */
  score: number | null;
  verdict: "reliable" | "mixed" | "unreliable" | "unknown";
  /** The part of the cited claims that could be judged, from 0 to 1. */
  judgedShare: number;
}

/** How far a report's citations bear it out. A cited page that does not exist caps it at mixed. */
export function trustOf(counts: VerdictCounts, hasDeadLink: boolean): Trust {
  const judged = counts.pass + counts.weak + counts.fail;
  if (!judged) return { score: null, verdict: "unknown", judgedShare: 0 };
  const score = (counts.pass + counts.weak / 2) / judged;
  const share = judged / (judged + counts.unchecked);
  return {
    score: rounded(score),
    verdict: share < 0.5 ? "unknown" : verdictFor(score, hasDeadLink),
    judgedShare: rounded(share),
  };
}

function verdictFor(score: number, hasDeadLink: boolean): Trust["verdict"] {
  if (score >= 0.8 && !hasDeadLink) return "reliable";
  return score >= 0.5 ? "mixed" : "unreliable";
}

function rounded(fraction: number): number {
  return Math.round(fraction * 1000) / 1000;
}
