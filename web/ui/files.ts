// Files that the user chooses or drops.
import { useEffect, useRef } from "preact/hooks";
import { LIMITS } from "../../cores/limits.ts";
import { freeName } from "../../harness/edits/draft.ts";
import { messageOf } from "../../harness/errors.ts";
import { loadTheRest } from "../programs/later.ts";
import { notify } from "./notices.tsx";

/** By name. A file that came in a folder has its path, which starts with that folder's name. */
export type GivenFiles = Map<string, Uint8Array>;
type UseFiles = (files: GivenFiles) => void;

interface Offered {
  path: string;
  file(): File | Promise<File>;
}

/** A folder may be somebody's whole Downloads. */
const MOST_FILES = 5000;
const MOST_BYTES = 4 * LIMITS.fileBytes;

/** What tools leave inside a folder. */
function isLitter(path: string): boolean {
  return /\/(\.|(node_modules|__MACOSX|__pycache__)(\/|$))/.test(path);
}

async function deliver(offered: Iterable<Offered> | AsyncIterable<Offered>, use: UseFiles): Promise<void> {
  const files: GivenFiles = new Map();
  const problems: string[] = [];
  let bytes = 0;
  try {
    for await (const { path, file } of offered) {
      // Files that are dropped together may come from different folders.
      const name = freeName(path, (each) => files.has(each));
      try {
        files.set(name, await bytesIn(await file()));
      } catch (error) {
        problems.push(`Cannot read ${path}: ${messageOf(error)}`);
      }
      bytes += files.get(name)?.length ?? 0;
      if (files.size + problems.length > MOST_FILES || bytes > MOST_BYTES)
        throw new Error(`the limit is ${MOST_FILES} files and ${MOST_BYTES >> 20} MB at one time`);
    }
  } catch (error) {
    return notify(`Nothing was opened: ${messageOf(error)}.`);
  }
  // The files may be for any machine.
  await loadTheRest().catch((error) => problems.push(`Some machines could not be fetched: ${messageOf(error)}`));
  if (files.size > 0) use(new Map([...files].sort(([a], [b]) => a.localeCompare(b, "en", { numeric: true }))));
  if (problems.length > 0) notify(problems.slice(0, 5).join("\n"));
  else if (files.size === 0) notify("Nothing was opened, because the folder has no files in it.");
}

async function bytesIn(file: File): Promise<Uint8Array> {
  if (file.size > LIMITS.fileBytes) throw new Error(`it is over the limit of ${LIMITS.fileBytes >> 20} MB`);
  return new Uint8Array(await file.arrayBuffer());
}

function offer(file: File): Offered {
  return { path: file.webkitRelativePath || file.name, file: () => file };
}

function choose(kind: { multiple: true } | { webkitdirectory: true }, use: UseFiles): void {
  const input = Object.assign(document.createElement("input"), { type: "file", ...kind });
  input.onchange = () => {
    const offered = Array.from(input.files ?? [], offer).filter(({ path }) => !isLitter(path));
    deliver(offered, use);
  };
  input.click();
}

export function chooseFiles(use: UseFiles): void {
  choose({ multiple: true }, use);
}

export function chooseFolder(use: UseFiles): void {
  choose({ webkitdirectory: true }, use);
}

/** A drop's items are gone once its event is over, so they are taken at once. */
function dropped({ items }: DataTransfer): AsyncIterable<Offered> {
  const taken = Array.from(items, (item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  return (async function* () {
    for (const { entry, file } of taken) {
      if (entry?.isDirectory) yield* filesUnder(entry as FileSystemDirectoryEntry, entry.name);
      else if (file) yield offer(file);
    }
  })();
}

async function* filesUnder(folder: FileSystemDirectoryEntry, folderPath: string): AsyncIterable<Offered> {
  const reader = folder.createReader();
  // Chromium gives a hundred names at a time.
  const readMore = (): Promise<FileSystemEntry[]> => new Promise((done, fail) => reader.readEntries(done, fail));
  for (let some = await readMore(); some.length > 0; some = await readMore()) {
    for (const entry of some) {
      const path = `${folderPath}/${entry.name}`;
      if (isLitter(path)) continue;
      if (entry.isDirectory) yield* filesUnder(entry as FileSystemDirectoryEntry, path);
      else yield { path, file: () => new Promise((done, fail) => (entry as FileSystemFileEntry).file(done, fail)) };
    }
  }
}

let viewOpener: { current: UseFiles } | undefined;

/** While the calling view is shown, it gets the files of the header's Open button, and those dropped beside it. */
export function useOpenedFiles(use: UseFiles): void {
  const latest = useRef(use);
  latest.current = use;
  useEffect(() => {
    viewOpener = latest;
    return () => {
      if (viewOpener === latest) viewOpener = undefined;
    };
  }, []);
}

/** Gives files to the view that is shown, or to `otherwise` if that view takes none. */
export function toViewOr(otherwise: UseFiles): UseFiles {
  return (files) => (viewOpener?.current ?? otherwise)(files);
}

type DropHandlers = Record<"onDragOver" | "onDragLeave" | "onDrop", (event: DragEvent) => void>;

/** Handlers to spread on an element. The innermost target gets the files. */
export function dropTarget(use: UseFiles): DropHandlers {
  const mark = (event: DragEvent, over: boolean): boolean => {
    if (!event.dataTransfer?.types.includes("Files")) return false;
    event.preventDefault();
    event.stopPropagation();
    for (const marked of document.querySelectorAll(".dropping")) marked.classList.remove("dropping");
    (event.currentTarget as HTMLElement).classList.toggle("dropping", over);
    return true;
  };
  return {
    onDragOver: (event) => mark(event, true),
    onDragLeave: (event) => mark(event, false),
    onDrop: (event) => mark(event, false) && deliver(dropped(event.dataTransfer as DataTransfer), use),
  };
}
