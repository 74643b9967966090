/** The last ROM that the user gave the page. Programs that need a BASIC find it beside them, as `basic.rom`. */
import { baseName, extensionOf } from "../../cores/support/files.ts";
import { type FileSet, type Folder, folderOf } from "../../harness/program/folder.ts";
import { build, singleFileJob } from "../../harness/program/job.ts";
import { backendOf, MACHINE_IDS } from "../../harness/program/machines.ts";
import { shelves } from "../storage.ts";
import { notify } from "../ui/notices.tsx";
import { filesOn, keepFiles } from "./file-shelves.ts";

const NAME = "basic.rom";

export const keptRom: Folder = {
  read: (path) =>
    baseName(path) === NAME ? folderOf(filesOn(shelves.rom)[0]?.kept?.files ?? new Map()).read(NAME) : undefined,
  realPath: (path) => (keptRom.read(path) === undefined ? undefined : NAME),
  list: () => new Map(),
};

/** Keeps a ROM that is among the files, if a machine that takes one accepts it. */
export function keepRomAmong(given: FileSet): void {
  const [path, content] = [...given].find(([each]) => extensionOf(each) === ".rom") ?? [];
  const machine = MACHINE_IDS.find((each) => backendOf(each).options.rom?.type === "file");
  if (!path || !content || !machine || !build(singleFileJob(machine, path, content)).ok) return;
  keepFiles(shelves.rom, "", { title: baseName(path), path: NAME, files: new Map([[NAME, content]]) });
  notify(
    `This browser will remember ${baseName(path)}, and use it for tapes that need BASIC. You can delete it under Your programs.`,
  );
}
