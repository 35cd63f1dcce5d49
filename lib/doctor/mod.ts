export { type Checkup, checkUp } from "./checkup.ts";
export { checkupText } from "./text.ts";
