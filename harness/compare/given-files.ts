import { SYMBOL_EXTENSIONS } from "../../cores/debug-info.ts";
import { baseName, type Content, extensionOf, withoutExtension } from "../../cores/support/files.ts";
import { freeName, textIn } from "../edits/draft.ts";
import { attempt } from "../errors.ts";
import { isSpecPath } from "../program/file-set.ts";
import { type FileSet, folderOf } from "../program/folder.ts";
import { build } from "../program/job.ts";
import { mayBeC } from "../program/machines.ts";
import { openProgram } from "../program/target.ts";
import { loadSpec, type Spec, type SpecHost } from "../spec/spec.ts";
import { type Comparison, comparisonOf, isComparison, loadComparison } from "./comparison.ts";
import { MAX_CONTENDERS } from "./schema.ts";

/** Files that came one drop after another. `path` is that of the comparison among them, if there is one. */
export interface GivenFiles {
  path?: string;
  files: FileSet;
}

/** Puts the given files in front of those that are always there. */
export type HostFor = (files: FileSet) => SpecHost;

/**
 * The files after a drop. A file that the earlier ones ask for, or that corrects one which does not build, joins them. So
 * does a single program among bare programs, as a further version if its name is taken. Anything else starts afresh.
 */
export function afterDrop({ path: last, files: earlier }: GivenFiles, dropped: FileSet, hostFor: HostFor): GivenFiles {
  const files = new Map(earlier);
  const given = [...dropped.keys()].find((name) => isComparison(name, folderOf(dropped)));
  if (given !== undefined && last !== undefined) files.delete(last);
  const contenders = last === undefined ? contendersIn(earlier) : [];
  const mends = (name: string): boolean =>
    isAskedFor(name, earlier) || (contenders.includes(name) && !builds(name, hostFor(earlier)));
  const names = [...dropped.keys()];
  const completes = earlier.size > 0 && names.every((name) => isCompanion(name, earlier));
  if (given !== undefined || completes || names.some(mends)) {
    for (const [name, content] of dropped) files.set(findGiven(name, earlier) ?? name, content);
    return { path: given === undefined ? last : (findGiven(given, files) ?? given), files };
  }

  const [[name, content]] = dropped;
  const fits =
    contenders.length > 0 && contenders.length < MAX_CONTENDERS && isSpecPath(name) === isSpecPath(contenders[0]);
  if (dropped.size > 1 || !fits) return { files: dropped };
  if (!isSameText(earlier.get(name), content))
    files.set(
      freeName(name, (each) => files.has(each)),
      content,
    );
  return { files };
}

export function comparisonIn({ path, files }: GivenFiles, hostFor: HostFor): Comparison {
  const host = hostFor(files);
  return path === undefined
    ? comparisonOf(contendersIn(files).map((name) => open(name, host)))
    : loadComparison(path, host);
}

/** A file may have been dropped without its folders, so a path also finds a file that has only its last parts. */
export function findGiven(path: string, files: FileSet): string | undefined {
  if (files.has(path)) return path;
  const found = [...files.keys()].filter((name) => path.endsWith(`/${name}`) || name.endsWith(`/${path}`));
  return found.length === 1 ? found[0] : undefined;
}

/** The source or the symbols of a compiled program. */
function isCompanion(name: string, files: FileSet): boolean {
  const stem = withoutExtension(name);
  const isBeside = [...files.keys()].some((other) => other !== name && withoutExtension(other) === stem);
  return mayBeC(name) || (SYMBOL_EXTENSIONS.includes(extensionOf(name)) && isBeside);
}

/** The specs, or else the programs that no other file includes. */
function contendersIn(files: FileSet): string[] {
  const names = [...files.keys()];
  if (names.some(isSpecPath)) return names.filter(isSpecPath);
  const mains = names.filter((name) => !isAskedFor(name, files));
  const programs = mains.filter((name) => !isCompanion(name, files));
  // C source by itself is opened, for the message that says to compile it.
  return programs.length > 0 ? programs : mains;
}

/** Whether a spec has the whole name, or a source includes it: `1.s` is not a part of `input1.s`. */
function isAskedFor(name: string, files: FileSet): boolean {
  const base = baseName(name).replace(/[^\w\s]/g, "\\$&");
  const inSpec = new RegExp(`(^|[\\s/"':,[{])${base}($|[\\s"',\\]}])`);
  const inSource = new RegExp(`^[^;\\n]*?\\binc(lude|bin)\\s+["'<]([^"'\\n]*/)?${base}["'>]`, "im");
  return [...files].some(
    ([other, content]) => other !== name && (isSpecPath(other) ? inSpec : inSource).test(textIn(content) ?? ""),
  );
}

function open(name: string, host: SpecHost): Spec {
  return isSpecPath(name) ? loadSpec(name, host) : openProgram(name, host);
}

function builds(name: string, host: SpecHost): boolean {
  return attempt(() => build(open(name, host).job)).value?.ok ?? false;
}

function isSameText(earlier: Content | undefined, content: Content): boolean {
  return textIn(content) !== undefined && textIn(earlier) === textIn(content);
}
