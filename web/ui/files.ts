import { LIMITS } from "../../cores/limits.ts";
import { baseName, bytesOf, type Content } from "../../cores/support/files.ts";
import { messageOf } from "../../harness/errors.ts";
import { loadTheRest } from "../programs/later.ts";
import { notify } from "./notices.tsx";

export type GivenFiles = Map<string, Uint8Array>;

async function deliver(list: FileList | null | undefined, use: (files: GivenFiles) => void): Promise<void> {
  const files: GivenFiles = new Map();
  for (const file of [...(list ?? [])]) {
    try {
      if (file.size > LIMITS.fileBytes) throw new Error(`it is over the limit of ${LIMITS.fileBytes >> 20} MB`);
      files.set(file.name, new Uint8Array(await file.arrayBuffer()));
    } catch (error) {
      notify(`Cannot read ${file.name}: ${messageOf(error)}`);
    }
  }
  // The files may be for any machine.
  await loadTheRest().catch((error) => notify(`Some machines could not be fetched: ${messageOf(error)}`));
  if (files.size > 0) use(files);
}

export function chooseFiles(use: (files: GivenFiles) => void): void {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  input.onchange = () => deliver(input.files, use);
  input.click();
}

type DropHandlers = Record<"onDragOver" | "onDragLeave" | "onDrop", (event: DragEvent) => void>;

/** Handlers to spread on an element. The innermost target gets the files. */
export function dropTarget(use: (files: GivenFiles) => void): DropHandlers {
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
    onDrop: (event) => mark(event, false) && deliver(event.dataTransfer?.files, use),
  };
}

export function download(name: string, content: Content): void {
  const href = URL.createObjectURL(new Blob([content as BlobPart]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}

/** One file is saved as it is, and several as a zip that is named after `title`. */
export async function downloadAll(title: string, files: ReadonlyMap<string, Content>): Promise<void> {
  const [[name, content]] = files;
  if (files.size === 1) return download(baseName(name), content);
  const { zipSync } = await import("fflate");
  const inside = Array.from(files, ([path, each]) => [path.replace(/^(\.*\/)+/, ""), bytesOf(each)]);
  download(`${title.replace(/\.\w+$/, "")}.zip`, zipSync(Object.fromEntries(inside)));
}

export async function copyText(text: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    notify("Copied.");
  } catch {
    notify("The browser would not copy it. Select the text and copy it yourself.");
  }
}
