import { lstatSync, readdirSync, readFileSync } from "node:fs";
import { sep } from "node:path";
import { DISK_GUESSES, decodeNames } from "../../../cores/support/code-pages.ts";
import type { Tree } from "../../grading/tree.ts";
import { causeOf } from "../io/disk.ts";

/** Links are not followed. Paths are kept as bytes, because a name that is not UTF-8 does not survive as text. */
export function diskTree(path: Buffer, codePage?: string): Tree {
  const place = path.toString();
  const stat = withCause(() => lstatSync(path));
  if (stat.isFile()) {
    // A small Buffer is part of a shared one, all of which would be copied to a thread.
    const read = (): Uint8Array => withCause(() => new Uint8Array(readFileSync(path)));
    return { kind: "file", place, size: stat.size, read };
  }
  if (!stat.isDirectory()) return { kind: "other", place };
  const list = (): Map<string, Tree> => {
    const stored = withCause(() => readdirSync(path, { encoding: "buffer" }));
    const names = decodeNames(stored, codePage === undefined ? DISK_GUESSES : [codePage]);
    const children = new Map<string, Tree>();
    for (const [index, name] of names.entries()) {
      const child = diskTree(Buffer.concat([path, Buffer.from(sep), stored[index]]), codePage);
      // Two names on a disk may differ only in how they are encoded.
      children.set(children.has(name) ? name.replace(/(\.[^.]*)?$/, ` (${index})$1`) : name, child);
    }
    return children;
  };
  return { kind: "folder", place, list };
}

function withCause<Result>(use: () => Result): Result {
  try {
    return use();
  } catch (error) {
    throw new Error(causeOf(error));
  }
}
