export { storedPages, vaultNotes } from "./collections.ts";
export { searchCollection } from "./search.ts";
