export { type LoadOptions, loadPage, wholeText } from "./load.ts";
export type { Page } from "./page.ts";
export { listStoredPages, readStoredPage } from "./store/store.ts";
