import type { Content } from "../../cores/support/files.ts";
import { mainName } from "../program/job.ts";
import { freeName, sameContent, sameValue, textIn, type Version } from "./draft.ts";
import { mergeTexts } from "./line-diff.ts";

export interface Merged {
  version: Version;
  /** The files in which the changes clashed. Each has their version, and `copy` has mine. */
  clashes: { name: string; copy: string }[];
}

/** Joins two sets of changes to `base`. No text that either side wrote is lost. */
export function mergeVersions(base: Version, mine: Version, theirs: Version): Merged {
  const files = new Map<string, Content>();
  const clashes: Merged["clashes"] = [];
  const names = new Set([...mine.files.keys(), ...theirs.files.keys()]);
  for (const name of names) {
    const [old, ours, others] = [base, mine, theirs].map((version) => version.files.get(name));
    const content = mergeContent(old, ours, others);
    if (content !== CLASH) {
      if (content !== undefined) files.set(name, content);
      continue;
    }
    const copy = freeName(name.replace(/(\.[^./]*)?$/, "-mine$1"), (each) => names.has(each) || files.has(each));
    files.set(name, others as Content).set(copy, ours as Content);
    clashes.push({ name, copy });
  }

  const options = Object.keys({ ...mine.options, ...theirs.options })
    .map((name) => [name, (sameValue(mine.options[name], base.options[name]) ? theirs : mine).options[name]])
    .filter(([, value]) => value !== undefined);
  const naming = mainName(mine) === mainName(base) ? theirs : mine;
  const path = mainName(naming);
  if (!files.has(path)) files.set(path, naming.files.get(path) ?? "");
  return { version: { path, files, options: Object.fromEntries(options) }, clashes };
}

const CLASH = Symbol();

/** A change outweighs a removal. */
function mergeContent(base?: Content, mine?: Content, theirs?: Content): Content | undefined | typeof CLASH {
  if (sameContent(mine, base) || sameContent(mine, theirs)) return theirs;
  if (sameContent(theirs, base)) return mine;
  if (mine === undefined || theirs === undefined) return mine ?? theirs;
  const [old, ours, others] = [base, mine, theirs].map(textIn);
  if (old === undefined || ours === undefined || others === undefined) return CLASH;
  return mergeTexts(old, ours, others) ?? CLASH;
}
