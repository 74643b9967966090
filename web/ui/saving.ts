// Ways to take something out of the page.
import { baseName, bytesOf, type Content } from "../../cores/support/files.ts";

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

/** Gives the words that say how it went. They belong in the caller's dialog, since the page's notices are behind it. */
export async function copyText(text: string): Promise<string> {
  try {
    await navigator.clipboard.writeText(text);
    return "Copied";
  } catch {
    return "The browser does not allow copying. Select the text and copy it yourself.";
  }
}
