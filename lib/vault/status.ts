import { type AuditScore, readAudit } from "./audit.ts";
import { brokenRules } from "./rules.ts";
import { branches, degradation, isSelfAudit, nextStage, type Run } from "./run.ts";
import { type Role, ROLES, SLOTS } from "./run_folder.ts";

export interface RunAudit {
  readonly role: Role;
  readonly adversarial: boolean;
  /** What its rows give, whatever its front matter says. */
  readonly score?: AuditScore;
}

export function auditsOf(run: Run): RunAudit[] {
  return ROLES.flatMap((role) => {
    const note = run.notes[role];
    if (!note || SLOTS[role].type !== "audit") return [];
    return { role, adversarial: !isSelfAudit(role, note), score: readAudit(note).score };
  });
}

/** The `dowse.vault.status.v1` object. */
export function runStatus(run: Run) {
  const broken = brokenRules(run);
  const taken = branches(run);
  const degraded = degradation(run);
  return {
    schema: "dowse.vault.status.v1",
    folder: run.folder,
    ok: broken.length === 0,
    notes: ROLES.filter((role) => run.notes[role]).map((role) => SLOTS[role].file),
    unfinished: ROLES.filter((role) => run.unfinished[role])
      .map((role) => ({ file: SLOTS[role].file, reason: run.unfinished[role] })),
    next_stage: nextStage(run),
    branch: taken[0] ?? null,
    branches: taken,
    degraded: degraded === "partial" ? degraded : degraded === "true",
    audits: auditsOf(run).map(({ role, adversarial, score }) => ({
      file: SLOTS[role].file,
      audited: SLOTS[role].audited,
      adversarial,
      ...score && scoreJson(score),
    })),
    broken_rules: broken,
  };
}

export function scoreJson({ score, verdict, judgedShare, counts, deadLinks }: AuditScore) {
  return {
    trust_score: score,
    trust_verdict: verdict,
    judged_share: judgedShare,
    ...counts,
    dead_links: deadLinks,
  };
}
