import { casesOf } from "../../../mars/assembler/testing/recorded.ts";
import { filesFrom } from "../../../support/files.ts";
import { assembleMips } from "../assemble.ts";

export { bytesFrom, dataFrom, errorsOf, wordsFrom } from "../../../mars/assembler/testing/recorded.ts";

export function assemble(content, settings = {}, files = {}) {
  return assembleMips({ name: "main.s", content, files: filesFrom(files) }, settings);
}

export function recordedCases(name) {
  return casesOf("mips", name);
}
