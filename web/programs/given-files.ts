import { baseName, type Content, extensionOf } from "../../cores/support/files.ts";
import { freeName, textIn } from "../../harness/edits/draft.ts";
import { isSaveState } from "../../harness/formats/state-file.ts";
import type { FileSet } from "../../harness/program/folder.ts";
import { backendOf, guessMachine, MACHINE_IDS } from "../../harness/program/machines.ts";
import { mainFiles } from "../../harness/program/main-files.ts";
import { isSpecPath } from "../../harness/program/target.ts";
import { addOpened, entries, moveProgram } from "./bench.ts";
import { type Entry, openEntry, placeOf } from "./entry.ts";

/**
 * Puts files that the user has chosen or dropped on the bench, in a place of their own or in that of an entry. A save
 * state replaces nothing: it opens in Debug in a moment, and the result is then undefined.
 */
export function openFiles(given: FileSet, inPlaceOf?: Entry): Entry | undefined {
  const state = [...given].find(([name, content]) => isSaveState(name, content));
  if (state) {
    import("../share/open-run.ts").then(({ openSaveState }) => openSaveState(...state));
    return undefined;
  }
  const optioned = inPlaceOf && withOptionFiles(inPlaceOf, given);
  const entry = optioned ?? (inPlaceOf ? withProgramFiles(inPlaceOf, given) : entryFromFiles(given));
  if (inPlaceOf && optioned) moveProgram(inPlaceOf, optioned);
  else addOpened(entry);
  return entry;
}

/** Whether the files are a program that the entry's spec can test. */
export function fitsSpec({ spec, path }: Entry, given: FileSet): boolean {
  const machine = machineOf(given) ?? spec?.job.machine;
  return isSpecPath(path) && ![...given.keys()].some(isSpecPath) && (!spec || spec.job.machine === machine);
}

/** A spec with its files, or a program on the machine that it seems to be for. */
function entryFromFiles(given: FileSet, machine = machineOf(given), replaced?: Entry): Entry {
  const spec = [...given.keys()].find(isSpecPath);
  const path = spec ?? mainOf(given, machine, "");
  const overrides = spec || !machine ? {} : { machine, options: optionFiles(given, machine, path) };
  if (replaced) return inPlace(replaced, { path, overrides, files: given });
  const isTaken = (id: string): boolean => entries.peek().some((each) => each.id === id && each.source !== "opened");
  return openEntry({ id: freeName(path, isTaken), path, overrides, files: given });
}

/** A new entry for the place of `entry`, with the way back to what was there first. */
export function inPlace(entry: Entry, given: Pick<Entry, "path" | "overrides" | "files" | "run">): Entry {
  const { id, original = entry.unedited ?? entry } = entry;
  // There is no way back to a file that this one takes over from.
  const isNamesake = original.source === "opened" && placeOf(original) === placeOf({ ...given, id });
  return openEntry({ ...given, id, original: isNamesake ? undefined : original });
}

/** The entry with other files for its options, such as a ROM. Undefined unless all the files are such. */
function withOptionFiles(entry: Entry, given: FileSet): Entry | undefined {
  const { job } = entry.spec ?? entry.original?.spec ?? {};
  const named = Object.entries(job ? optionFiles(given, job.machine) : {});
  if (named.length !== given.size) return undefined;
  // The program may be in another folder, so the file is given by a path that leads to it from anywhere.
  const options = {
    ...entry.overrides.options,
    ...Object.fromEntries(named.map(([name, path]) => [name, `/${path}`])),
  };
  const files = new Map([...entry.files, ...Array.from(given, ([path, content]) => [`/${path}`, content] as const)]);
  return inPlace(entry, { path: entry.path, files, run: entry.run, overrides: { ...entry.overrides, options } });
}

/** Puts the user's program in the place of an entry's own. One for another machine gets that machine, and none of the spec. */
export function withProgramFiles(entry: Entry, given: FileSet, main?: string): Entry {
  const spec = [entry, entry.original].find((each) => each && isSpecPath(each.path));
  const machine = machineOf(given) ?? (entry.spec ?? entry.original?.spec)?.job.machine;
  if (!spec || !machine || !fitsSpec(spec, given)) return entryFromFiles(given, machine, entry);
  const program = main ?? mainOf(given, machine, spec.spec?.job.path ?? "");
  const options = { ...spec.overrides.options, ...optionFiles(given, machine, program) };
  // Files may come one by one, so the earlier ones stay, except for an earlier program that the new files do not name.
  const files = new Map([...spec.files, ...entry.files]);
  const earlier = entry.overrides.program;
  const names = (content: Content): boolean => !!textIn(content)?.includes(baseName(earlier ?? "").split(".")[0]);
  if (earlier !== undefined && ![...given.values()].some(names)) files.delete(earlier);
  const overrides = { ...spec.overrides, program, options };
  return inPlace(entry, { path: spec.path, files: new Map([...files, ...given]), overrides });
}

function machineOf(given: FileSet): string | undefined {
  const guesses = Array.from(given, ([path, content]) => {
    try {
      return isOptionFile(path) ? undefined : guessMachine(path, content);
    } catch {
      // A damaged archive is reported when it is opened.
      return undefined;
    }
  });
  return guesses.find((machine) => machine !== undefined);
}

function mainOf(given: FileSet, machine: string | undefined, like: string): string {
  const paths = [...given.keys()];
  return (
    (machine && mainFiles(given, { machine, path: like })[0]) || (paths.find((path) => !isOptionFile(path)) ?? paths[0])
  );
}

/** A file whose extension is the name of an option, such as `.rom`, is that option's value. */
function optionFiles(given: FileSet, machine: string, except?: string): Record<string, string> {
  const { options } = backendOf(machine);
  const named = [...given.keys()].filter((path) => path !== except).map((path) => [extensionOf(path).slice(1), path]);
  return Object.fromEntries(named.filter(([name]) => options[name]?.type === "file"));
}

function isOptionFile(path: string): boolean {
  return MACHINE_IDS.some((machine) => backendOf(machine).options[extensionOf(path).slice(1)]?.type === "file");
}
