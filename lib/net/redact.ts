const REDACTED = "[redacted]";

/** The text without the secrets, whether they stand plain, URL-encoded or JSON-escaped. */
export function redact(text: string, secrets: readonly string[]): string {
  const spellings = secrets.filter(Boolean).flatMap((secret) => {
    const escaped = JSON.stringify(secret).slice(1, -1);
    return [secret, encodeURIComponent(secret), escaped, escaped.replaceAll("/", "\\/")];
  });
  for (const secret of new Set(spellings.sort((a, b) => b.length - a.length))) {
    if (secret.length >= 8) text = text.replaceAll(secret, REDACTED);
    // A short key is taken out only where it stands alone, or it would mangle every message.
    else text = text.replace(standingAlone(secret), REDACTED);
  }
  return text;
}

function standingAlone(secret: string): RegExp {
  return new RegExp(`(?<![\\w-])${secret.replace(/[^\w]/g, "\\$&")}(?![\\w-])`, "g");
}
