import { signal } from "@preact/signals";
import { baseName, type Content } from "../../cores/support/files.ts";
import { type Comparison, comparisonOf, isComparison, loadComparison } from "../../harness/compare/comparison.ts";
import { type Folder, folderOf } from "../../harness/program/folder.ts";
import { isSpecPath, openProgram } from "../../harness/program/target.ts";
import { loadSpec, type SpecHost } from "../../harness/spec/spec.ts";
import { SHIPPED_FILES, SHIPPED_SPECS } from "../programs/shipped.ts";

const texts = import.meta.glob<string>(
  ["../../specs/comparisons/*.yaml", "../../games/{kernels,trio-snake}/*/*.{s,asm,dasm16}"],
  { query: "?raw", import: "default", eager: true },
);
const FILES = new Map(Object.entries(texts).map(([path, text]) => [path.replace("../../", ""), text]));

function hostWith(given?: Folder): SpecHost {
  return {
    shipped: SHIPPED_SPECS,
    list: (folder) => given?.list(folder) ?? new Map(),
    read: (path) => FILES.get(path) ?? given?.read(path) ?? SHIPPED_FILES.get(path),
  };
}

/** Something that the picker offers. `open` throws a `UsageError` if it is faulty. */
export interface Choice {
  name: string;
  title: string;
  open(): Comparison;
}

export const SHIPPED_COMPARISONS: readonly Choice[] = [...FILES]
  .filter(([path]) => isSpecPath(path))
  .map(([path, text]) => ({
    name: baseName(path).replace(".yaml", ""),
    title: /^title: (.*)$/m.exec(text)?.[1] ?? path,
    open: () => loadComparison(path, hostWith()),
  }));

export const OWN = "yours";

/** What the user last dropped. */
export const ownChoice = signal<Choice | undefined>(undefined);

let earlier: ReadonlyMap<string, Content> = new Map();

/**
 * Takes a comparison with its programs, or just specs and programs to stand side by side. A file that the last
 * comparison asks for joins it instead, so that they may come one by one, or again after an edit.
 */
export function openOwn(dropped: ReadonlyMap<string, Content>): void {
  const comparisonIn = (files: ReadonlyMap<string, Content>): string | undefined =>
    [...files.keys()].find((name) => isComparison(name, { read: (path) => files.get(path) }));
  const last = comparisonIn(earlier);
  const lastText = last === undefined ? "" : new TextDecoder().decode(earlier.get(last) as Uint8Array);
  const joins = comparisonIn(dropped) !== undefined || [...dropped.keys()].some((name) => lastText.includes(name));
  const files = new Map([...(joins ? earlier : []), ...dropped]);
  const path = comparisonIn(dropped) ?? comparisonIn(files);
  if (last !== undefined && last !== path) files.delete(last);
  earlier = files;

  // Dropped files have no folders, so any path to one finds it by its name.
  const host = hostWith({ ...folderOf(files), read: (name) => files.get(baseName(name)) });
  const specs = [...files.keys()].filter(isSpecPath);
  const open = (): Comparison =>
    path !== undefined
      ? loadComparison(path, host)
      : comparisonOf(
          specs.length > 0
            ? specs.map((name) => loadSpec(name, host))
            : [...files.keys()].map((name) => openProgram(name, host)),
        );
  ownChoice.value = { name: OWN, title: path ?? "Your programs", open };
}
