import { computed } from "@preact/signals";
import { baseName } from "../../cores/support/files.ts";
import { type Comparison, comparisonOf, isComparison, loadComparison } from "../../harness/compare/comparison.ts";
import { textIn } from "../../harness/edits/draft.ts";
import type { KeptFiles } from "../../harness/formats/kept-files.ts";
import { type FileSet, folderOf } from "../../harness/program/folder.ts";
import { isSpecPath, openProgram } from "../../harness/program/target.ts";
import { loadSpec } from "../../harness/spec/spec.ts";
import { filesOn, keepFiles, OWN_COMPARISON } from "../programs/file-shelves.ts";
import { SHIPPED_FILES, withShipped } from "../programs/shipped.ts";
import { shelves } from "../storage.ts";

/** Something that the picker offers. `open` throws a `UsageError` if it is faulty. */
export interface Choice {
  name: string;
  title: string;
  open(): Comparison;
}

let shipped: Choice[] | undefined;

export function shippedComparisons(): Choice[] {
  shipped ??= [...SHIPPED_FILES]
    .filter(([path]) => path.startsWith("specs/comparisons/") && isSpecPath(path))
    .map(([path, text]) => ({
      name: baseName(path).replace(".yaml", ""),
      title: /^title: (.*)$/m.exec(String(text))?.[1] ?? path,
      open: () => loadComparison(path, withShipped()),
    }));
  return shipped;
}

/** What the user last dropped. */
const own = computed(() => filesOn(shelves.comparisons).find(({ name }) => name === OWN_COMPARISON)?.kept);

export const ownChoice = computed((): Choice | undefined => {
  const kept = own.value;
  return kept && { name: OWN_COMPARISON, title: kept.title, open: () => comparisonIn(kept) };
});

/**
 * Takes a comparison with its programs, or just specs and programs to stand side by side. A file that the last
 * comparison asks for joins it instead, so that they may come one by one, or again after an edit.
 */
export function openOwn(dropped: FileSet): void {
  const { path: last, files: earlier = new Map() } = own.value ?? {};
  const given = [...dropped.keys()].find((name) => isComparison(name, folderOf(dropped)));
  const lastText = (last !== undefined && textIn(earlier.get(last))) || "";
  const joins = given !== undefined || [...dropped.keys()].some((name) => lastText.includes(name));
  const path = given ?? (joins ? last : undefined);
  const files = new Map([...(joins ? earlier : []), ...dropped]);
  if (last !== undefined && last !== path) files.delete(last);
  keepFiles(shelves.comparisons, OWN_COMPARISON, { title: path ?? "Side by side", path, files });
}

function comparisonIn({ path, files }: KeptFiles): Comparison {
  // Dropped files have no folders, so any path to one finds it by its name.
  const host = withShipped({
    ...folderOf(files),
    read: (name) => SHIPPED_FILES.get(name) ?? files.get(baseName(name)),
  });
  if (path !== undefined) return loadComparison(path, host);
  const specs = [...files.keys()].filter(isSpecPath);
  return comparisonOf(
    specs.length > 0
      ? specs.map((name) => loadSpec(name, host))
      : [...files.keys()].map((name) => openProgram(name, host)),
  );
}
