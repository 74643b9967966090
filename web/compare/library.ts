import { computed } from "@preact/signals";
import { baseName } from "../../cores/support/files.ts";
import { type Comparison, loadComparison } from "../../harness/compare/comparison.ts";
import { afterDrop, comparisonIn, findGiven } from "../../harness/compare/given-files.ts";
import { isSpecPath } from "../../harness/program/file-set.ts";
import { type FileSet, folderOf } from "../../harness/program/folder.ts";
import type { SpecHost } from "../../harness/spec/spec.ts";
import { loadInBackground } from "../programs/background-load.ts";
import { filesOn, keepFiles, OWN_COMPARISON } from "../programs/file-shelves.ts";
import { SHIPPED_FILES, withShipped } from "../programs/shipped.ts";
import { shelves } from "../storage.ts";

/** Something that the picker offers. `open` rejects with a `UsageError` if it is faulty. */
export interface Choice {
  name: string;
  title: string;
  open(): Promise<Comparison>;
}

let shipped: Choice[] | undefined;

export function shippedComparisons(): Choice[] {
  shipped ??= [...SHIPPED_FILES]
    .filter(([path]) => path.startsWith("specs/comparisons/") && isSpecPath(path))
    .map(([path, text]) => ({
      name: baseName(path).replace(".yaml", ""),
      title: /^title: (.*)$/m.exec(String(text))?.[1] ?? path,
      open: async () => loadComparison(path, withShipped()),
    }));
  return shipped;
}

/** What the user last dropped. */
const own = computed(() => filesOn(shelves.comparisons).find(({ name }) => name === OWN_COMPARISON)?.kept);

export const ownChoice = computed((): Choice | undefined => {
  const kept = own.value;
  return (
    kept && { name: OWN_COMPARISON, title: kept.title, open: () => loadInBackground(() => comparisonIn(kept, hostFor)) }
  );
});

/** Takes a comparison with its programs, or just specs and programs to stand side by side, together or one by one. */
export async function openOwn(dropped: FileSet): Promise<void> {
  const { path, files } = await loadInBackground(() => afterDrop(own.value ?? { files: new Map() }, dropped, hostFor));
  keepFiles(shelves.comparisons, OWN_COMPARISON, { title: path ?? "Side by side", path, files });
}

function hostFor(files: FileSet): SpecHost {
  return withShipped({
    ...folderOf(files),
    read: (name) => SHIPPED_FILES.get(name) ?? files.get(findGiven(name, files) ?? name),
  });
}
