import { casesOf, DEFAULT_SWITCHES } from "../../../mars/assembler/testing/recorded.ts";
import { filesFrom } from "../../../support/files.ts";
import { assembleMips } from "../assemble.ts";

export { bytesFrom, dataFrom, errorsOf, wordsFrom } from "../../../mars/assembler/testing/recorded.ts";

export function assemble(content, settings = {}, files = {}) {
  const defaults = { ...DEFAULT_SWITCHES, dialect: "mars", delaySlots: false, layout: "default" };
  return assembleMips({ name: "main.s", content, files: filesFrom(files) }, { ...defaults, ...settings });
}

export function recordedCases(name) {
  return casesOf("mips", name);
}
