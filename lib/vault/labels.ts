// The labels that tell a reader what a run lacks.

export const DEGRADATIONS = ["true", "false", "partial"] as const;
export type Degradation = typeof DEGRADATIONS[number];

export const BANNERS = {
  true: "> **⚠️ DEGRADED — single-model run; adversarial cross-audit merit absent.**",
  partial:
    "> **⚠️ PARTLY DEGRADED — one cross-audit is missing; a self-audit earns no cross-audit credit.**",
};

export const SELF_AUDIT_LABEL = "self-audit — NOT adversarial";

/** A `degraded` value, in lower case, as YAML users write it. */
export function degradationOf(word: string | undefined): Degradation | undefined {
  if (word === "yes") return "true";
  if (word === "no") return "false";
  return DEGRADATIONS.find((degradation) => degradation === word);
}

/** What the first line of the body declares. Editors change dashes and emoji, so words decide. */
export function bannerOf(body: string): Degradation {
  const line = firstLine(body);
  if (/^>[^a-z]*degraded\W+single\W+model run\b/i.test(line)) return "true";
  return /^>[^a-z]*(?:part(?:ial|ially|ly)\W+degraded|degraded\W+part(?:ial|ly))/i.test(line)
    ? "partial"
    : "false";
}

/** The body with this banner, and no other, as its first line. */
export function withBanner(body: string, degraded: Degradation): string {
  return degraded === "false"
    ? withoutBanner(body)
    : `${BANNERS[degraded]}\n\n${withoutBanner(body)}`;
}

export function withoutBanner(body: string): string {
  if (bannerOf(body) === "false") return body;
  return body.trimStart().slice(firstLine(body).length).replace(/^\n+/, "");
}

export function hasSelfAuditLabel(text: string): boolean {
  return /self\W{0,3}audit\W{1,8}not\W{1,4}adversarial/i.test(text);
}

export function withSelfAuditLabel(body: string): string {
  return hasSelfAuditLabel(body) ? body : `> **${SELF_AUDIT_LABEL}**\n\n${body}`;
}

function firstLine(body: string): string {
  return body.trimStart().split("\n", 1)[0] ?? "";
}
