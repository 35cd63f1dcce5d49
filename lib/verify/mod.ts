export { auditTable } from "./audit_table.ts";
export type { CheckedClaim, Verification } from "./result.ts";
export {
  DEFAULT_DEADLINE_SECONDS,
  MAX_REPORT_BYTES,
  type VerifyOptions,
  verifyReport,
} from "./verify.ts";
