import { type Content, extensionOf } from "../../cores/support/files.ts";
import { isSaveState } from "../../harness/formats/state-file.ts";
import { backendOf, guessMachine, MACHINE_IDS } from "../../harness/program/machines.ts";
import { mainFiles } from "../../harness/program/main-files.ts";
import { isSpecPath } from "../../harness/program/target.ts";
import { findEntry } from "./bench.ts";
import { type Entry, openEntry } from "./entry.ts";

type Given = ReadonlyMap<string, Content>;

/** A spec with its files, or a program on the machine that it seems to be for. */
export function entryFromFiles(given: Given, machine = machineOf(given), replaced?: Entry): Entry {
  if (takeSaveState(given)) return findEntry(null) as Entry;
  const spec = [...given.keys()].find(isSpecPath);
  const path = spec ?? mainOf(given, machine, "");
  const overrides = spec || !machine ? {} : { machine, options: optionFiles(given, machine, path) };
  return openEntry({ path, overrides, files: given }, replaced?.id, replaced && (replaced.original ?? replaced));
}

/** Puts the user's program in the place of an entry's own. One for another machine gets that machine, and none of the spec. */
export function withGivenFiles(entry: Entry, given: Given): Entry {
  if (takeSaveState(given)) return entry;
  const original = entry.original ?? entry;
  const { job } = entry.spec ?? original.spec ?? {};
  const files = new Map([...entry.files, ...given]);
  const onlyOptions = job && optionFiles(given, job.machine);
  if (onlyOptions && Object.keys(onlyOptions).length === given.size) {
    // The program may be in another folder, so the file is given by a path that leads to it from anywhere.
    const options = Object.fromEntries(Object.entries(onlyOptions).map(([name, path]) => [name, `/${path}`]));
    for (const [path, content] of given) files.set(`/${path}`, content);
    return openEntry(
      {
        path: entry.path,
        files,
        overrides: { ...entry.overrides, options: { ...entry.overrides.options, ...options } },
      },
      entry.id,
      original,
    );
  }

  const spec = [entry, original].find((each) => isSpecPath(each.path));
  const machine = machineOf(given) ?? job?.machine;
  if (!spec || !machine || [...given.keys()].some(isSpecPath) || (spec.spec && spec.spec.job.machine !== machine))
    return entryFromFiles(given, machine, entry);
  const program = mainOf(given, machine, spec.spec?.job.path ?? "");
  const options = { ...spec.overrides.options, ...optionFiles(given, machine, program) };
  return openEntry(
    { path: spec.path, files: new Map([...spec.files, ...files]), overrides: { ...spec.overrides, program, options } },
    entry.id,
    original,
  );
}

/** A save state replaces nothing: it gets a place of its own on the bench, in a moment, if it can be read. */
function takeSaveState(given: Given): boolean {
  const state = [...given].find(([name, content]) => isSaveState(name, content));
  if (state) import("../share/open-run.ts").then(({ openSaveState }) => openSaveState(...state));
  return state !== undefined;
}

function machineOf(given: Given): string | undefined {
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

function mainOf(given: Given, machine: string | undefined, like: string): string {
  const paths = [...given.keys()];
  return (
    (machine && mainFiles(given, { machine, path: like })[0]) || (paths.find((path) => !isOptionFile(path)) ?? paths[0])
  );
}

/** A file whose extension is the name of an option, such as `.rom`, is that option's value. */
function optionFiles(given: Given, machine: string, except?: string): Record<string, string> {
  const { options } = backendOf(machine);
  const named = [...given.keys()].filter((path) => path !== except).map((path) => [extensionOf(path).slice(1), path]);
  return Object.fromEntries(named.filter(([name]) => options[name]?.type === "file"));
}

function isOptionFile(path: string): boolean {
  return MACHINE_IDS.some((machine) => backendOf(machine).options[extensionOf(path).slice(1)]?.type === "file");
}
