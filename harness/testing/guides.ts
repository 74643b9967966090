// Reads the code blocks of docs/guides, for the test that follows the guides and the script that takes their pictures.
import { appendFileSync, cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { folderWith, projectFile, ROOT } from "./command.ts";

/** A block that changes a file names it after the language, as in "```diff game.s". */
export function blocksOf(guide) {
  const blocks = projectFile(`docs/guides/${guide}`).matchAll(/^```(\w*) ?(\S*)\n(.*?)^```/gms);
  return Array.from(blocks, ([, language, file, text]) => ({ language, file, text }));
}

/** A copy of the folder that the guide tells its reader to go to. */
export function exampleFolder(guide) {
  const folder = folderWith();
  cpSync(join(ROOT, /^cd (.*)/m.exec(projectFile(`docs/guides/${guide}`))[1]), folder, { recursive: true });
  return folder;
}

/** Applies a diff. Any other block is added at the end of its file. */
export function changeFile(folder, { language, file, text }) {
  const path = join(folder, file);
  if (language !== "diff") return appendFileSync(path, text);
  const side = (otherLines) => `\n${text.replace(otherLines, "").replace(/^./gm, "")}`;
  const parts = readFileSync(path, "utf8").split(side(/^\+.*\n/gm));
  expect(parts, `one place in ${file} for\n${text}`).toHaveLength(2);
  writeFileSync(path, parts.join(side(/^-.*\n/gm)));
}
