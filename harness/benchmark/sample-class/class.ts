import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { zipSync } from "fflate";
import type { Content } from "../../../cores/support/files.ts";
import { readGame, skeletonOf } from "./lab.ts";
import { MISTAKES, withMistakes } from "./mistakes.ts";
import { solutionsOf } from "./solutions.ts";

const GIVEN_NAMES = "Ada Bo Chen Dara Emeka Farah Goran Hana Ines Jun Kofi Lena Mateo Nia Omar Priya Yuki".split(" ");
const FAMILY_NAMES = "Abe Berg Costa Diaz Eze Fung Gill Ho Ito Juma Kim Lau Mori Novak Ochoa Park Rao Sato Wong".split(
  " ",
);
const PDF = Buffer.from("%PDF-1.4\n%%EOF\n");

/** A zip of texts and bytes, by name. */
export function zipOf(files: Record<string, Content>): Uint8Array {
  return zipSync(Object.fromEntries(Object.entries(files).map(([name, content]) => [name, Buffer.from(content)])));
}

/**
 * Writes `count` submissions for the Tetris lab into `folder`, the same ones every time: loose files, folders and zips,
 * of which three in ten are right, most have one to three mistakes, and a few are blank or do not assemble. `root` is
 * the project's folder. Returns each student's name, and the numbers of the tasks that must lose points.
 */
export function writeClass(folder: string, count: number, root = "."): { student: string; wrongTasks: number[] }[] {
  const game = readGame(root);
  const correct = [game, ...Object.values(solutionsOf(game))];
  const workOf = (index: number): { source: string; wrongTasks: number[] } => {
    if (index % 10 < 3) return { source: correct[index % 10], wrongTasks: [] };
    if (index % 50 === 9) return { source: skeletonOf(game), wrongTasks: [1, 2, 3, 4, 5] };
    if (index % 50 === 19) return { source: game.replace("jalr", "jarl"), wrongTasks: [1, 2, 3, 4, 5] };
    const picked = [11, 17, 29]
      .slice(0, 1 + (index % 3))
      .map((step) => MISTAKES[(index * step + (index >> 4)) % MISTAKES.length]);
    const mistakes = [...new Map(picked.map((each) => [each.task, each])).values()];
    return { source: withMistakes(game, mistakes), wrongTasks: mistakes.map(({ task }) => task).sort() };
  };

  return Array.from({ length: count }, (_, index) => {
    const student = `${FAMILY_NAMES[index % FAMILY_NAMES.length]} ${GIVEN_NAMES[index % GIVEN_NAMES.length]} ${1000 + index}`;
    const { source, wrongTasks } = workOf(index);
    const signed = `# ${student}\n${source}`;
    const packings = [
      () => ({ [`${student}.s`]: signed }),
      () => ({ [`${student}/tetris.s`]: signed, [`${student}/report.pdf`]: PDF }),
      () => ({ [`${student}.zip`]: zipOf({ "lab/tetris.s": signed, "__MACOSX/lab/._tetris.s": "\0\x05\x16\x07" }) }),
      () => ({ [`${student}/lab.zip`]: zipOf({ "lab/src/tetris.asm": signed, "lab/report.pdf": PDF }) }),
    ];
    for (const [name, content] of Object.entries(packings[index % packings.length]())) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), content);
    }
    return { student, wrongTasks };
  });
}
