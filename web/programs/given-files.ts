import { baseName, type Content, extensionOf, pathBeside } from "../../cores/support/files.ts";
import { listOf } from "../../cores/support/suggest.ts";
import { freeName, textIn } from "../../harness/edits/draft.ts";
import { isSaveState } from "../../harness/formats/state-file.ts";
import { isSpecPath } from "../../harness/program/file-set.ts";
import type { FileSet } from "../../harness/program/folder.ts";
import { build, mainName } from "../../harness/program/job.ts";
import { backendOf } from "../../harness/program/machines.ts";
import { mainFiles } from "../../harness/program/main-files.ts";
import { isOptionFile, machineOfFile, partsOf, programsAmong } from "../../harness/program/programs-among.ts";
import { notify } from "../ui/notices.tsx";
import { loadInBackground } from "./background-load.ts";
import { addOpened, editsOf, entries, entryOf, keptPrograms, moveProgram } from "./bench.ts";
import { type Entry, openEntry, placeOf } from "./entry.ts";
import { keepRomAmong } from "./kept-rom.ts";

/** More panes than this would bury the page. */
const MOST_AT_ONCE = 24;

/**
 * Puts files that the user has chosen or dropped on the bench. Each program among them gets a place of its own, but the
 * likeliest takes that of `inPlaceOf`, and is the result. Files that a program on the bench asks for join that program.
 * A save state replaces nothing: it opens in Debug, and the result is then undefined.
 */
export async function openFiles(
  given: FileSet,
  inPlaceOf?: Entry,
  purpose: "play" | "test" = "play",
): Promise<Entry | undefined> {
  const state = [...given].find(([name, content]) => isSaveState(name, content));
  if (state) {
    await (await import("../share/open-run.ts")).openSaveState(...state);
    return undefined;
  }
  keepRomAmong(given);
  const carryOut = await loadInBackground(
    () => planOptions(given, inPlaceOf) ?? planParts(given, inPlaceOf) ?? planPrograms(given, inPlaceOf, purpose),
  );
  return carryOut();
}

/** The entries are opened already, but the bench changes only when this is called. */
type Plan = () => Entry;

function planMove(from: Entry, to: Entry): Plan {
  return () => {
    moveProgram(from, to);
    return to;
  };
}

function planPrograms(given: FileSet, inPlaceOf: Entry | undefined, purpose: "play" | "test"): Plan {
  const [first, ...others] = programsAmong(given, inPlaceOf?.spec?.job.path);
  const beside = others
    .slice(0, MOST_AT_ONCE - 1)
    .toReversed()
    .map((files) => entryFromFiles(files));
  const placed = inPlaceOf ? withProgramFiles(inPlaceOf, first) : entryFromFiles(first);
  const entry = inPlaceOf && purpose === "play" && isAnotherKind(placed) ? withoutSpec(placed) : placed;
  return () => {
    for (const each of [...beside, entry]) addOpened(each);
    if (others.length >= MOST_AT_ONCE)
      notify(`Only ${MOST_AT_ONCE} of these ${others.length + 1} programs were opened.`);
    else if (others.length > 0 && purpose === "test")
      notify(`This tests ${entry.title}. The other programs are in the list of specs, and in Play.`);
    return entry;
  };
}

/** Gives a program the files that it includes or opens: the one that they were dropped on, or else one that lacks them. */
function planParts(given: FileSet, target: Entry | undefined): Plan | undefined {
  for (const entry of target ? [target] : entries.peek()) {
    const job = editsOf(entry).typed.peek();
    const parts = entry.spec && partsOf(job, given);
    if (!parts || (!target && [...parts.keys()].some((name) => job.files.has(name)))) continue;
    const add = planAdding(parts, entry);
    return () => {
      notify(`Added ${listOf([...parts.keys()], "and")} to ${mainName(job)}.`);
      return add();
    };
  }
  return undefined;
}

/** A program from the user's disk is opened again with the parts. For any other, they are an edit. */
function planAdding(parts: FileSet, entry: Entry): Plan {
  const edits = editsOf(entry);
  if (entry.source !== "opened") {
    return () => {
      edits.change({ files: new Map([...edits.typed.peek().files, ...parts]) });
      return edits.apply();
    };
  }
  const { id, path, overrides, run, original, files, spec } = edits.unedited;
  const beside = Array.from(parts, ([name, content]) => [pathBeside(spec?.job.path ?? path, name), content] as const);
  return planMove(entry, openEntry({ id, path, overrides, run, original, files: new Map([...files, ...beside]) }));
}

/**
 * Whether the program would pick another value for an option that the game's spec sets, and that the game itself would
 * pick. A MIPS program for the Bitmap Display has no use for the Tetris host.
 */
function isAnotherKind({ spec, original, overrides }: Entry): boolean {
  const game = original?.spec?.job;
  if (!spec || !game || overrides.program === undefined) return false;
  return Object.keys(build(game).picked ?? {}).some((name) => {
    const { [name]: set, ...options } = game.options;
    if (set === undefined || build({ ...game, options }).picked?.[name] !== set) return false;
    const left = build({ ...spec.job, options });
    return left.ok && left.picked?.[name] !== set;
  });
}

/** The user's program in the same place, without the options and keys of the game that it was dropped on. */
export function withoutSpec(entry: Entry): Entry {
  const { path, overrides, files, spec } = entry;
  return inPlace(entry, { path: overrides.program ?? path, files, overrides: { machine: spec?.job.machine } });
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
  const files = spec ? withProgramAtHand(spec, given) : given;
  if (replaced) return inPlace(replaced, { path, overrides, files });
  const isTaken = (id: string): boolean => entries.peek().some((each) => each.id === id && each.source !== "opened");
  return openEntry({ id: freeName(path, isTaken), path, overrides, files });
}

/** A spec that comes without its program, as a recording does, finds it among the user's programs. */
function withProgramAtHand(path: string, given: FileSet): FileSet {
  const opens = (files: FileSet): boolean => openEntry({ path, files }).spec !== undefined;
  if (opens(given)) return given;
  const text = textIn(given.get(path)) ?? "";
  const kept = keptPrograms()
    .toReversed()
    .flatMap((each) => entryOf(each) ?? []);
  for (const entry of [...entries.peek(), ...kept]) {
    const name = entry.spec && [mainName(entry.spec.job), baseName(entry.path)].find((each) => text.includes(each));
    const files = name && new Map([...filesBeside(path, entry), ...given]);
    if (!files || !opens(files)) continue;
    notify(`${baseName(path)} came without ${name}, so it uses the one that you opened before.`);
    return files;
  }
  return given;
}

/** What a spec at `path` needs to run the entry's program, or to extend the entry's spec, by their bare names. */
export function filesBeside(path: string, entry: Entry): FileSet {
  const hasSpec = isSpecPath(entry.path) && entry.files.has(entry.path);
  const home = entry.path.slice(0, -baseName(entry.path).length);
  const ofSpec = [...(hasSpec ? entry.files : [])].map(
    ([name, content]) => [name.startsWith(home) ? name.slice(home.length) : name, content] as const,
  );
  const ofProgram = [...(entry.spec?.job.files ?? [])].filter(([name]) => !isSpecPath(name));
  return new Map([...ofSpec, ...ofProgram].map(([name, content]) => [pathBeside(path, name), content]));
}

/** A new entry for the place of `entry`, with the way back to what was there first. */
export function inPlace(entry: Entry, given: Pick<Entry, "path" | "overrides" | "files" | "run">): Entry {
  const { id, original = entry.unedited ?? entry } = entry;
  // There is no way back to a file that this one takes over from.
  const isNamesake = original.source === "opened" && placeOf(original) === placeOf({ ...given, id });
  return openEntry({ ...given, id, original: isNamesake ? undefined : original });
}

/** Gives the entry other files for its options, such as a ROM. Undefined unless all the files are such. */
function planOptions(given: FileSet, entry: Entry | undefined): Plan | undefined {
  const { job } = entry?.spec ?? entry?.original?.spec ?? {};
  const named = Object.entries(job ? optionFiles(given, job.machine) : {});
  if (!entry || named.length !== given.size) return undefined;
  // The program may be in another folder, so the file is given by a path that leads to it from anywhere.
  const options = {
    ...entry.overrides.options,
    ...Object.fromEntries(named.map(([name, path]) => [name, `/${path}`])),
  };
  const files = new Map([...entry.files, ...Array.from(given, ([path, content]) => [`/${path}`, content] as const)]);
  const overrides = { ...entry.overrides, options };
  return planMove(entry, inPlace(entry, { path: entry.path, files, run: entry.run, overrides }));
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
  return Array.from(given, (file) => machineOfFile(...file)).find((machine) => machine !== undefined);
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
