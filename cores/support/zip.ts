import { unzipSync } from "fflate";
import { LIMITS } from "../limits.ts";
import { normalisePath } from "./files.ts";

export class ZipError extends Error {}

export function isZip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x50 && bytes[1] === 0x4b && (bytes[2] === 3 || bytes[2] === 5) && bytes[3] === bytes[2] + 1;
}

/** What operating systems add to a folder or an archive unasked. */
export function isLitter(path: string): boolean {
  return /(^|\/)(__MACOSX|\.DS_Store|Thumbs\.db|desktop\.ini|\._[^/]*)(\/|$)/i.test(path);
}

/** The paths of an archive's files. Nothing is unpacked. Throws a `ZipError` that names the cause. */
export function zippedPaths(bytes: Uint8Array): string[] {
  const paths: string[] = [];
  unzip(bytes, (path) => {
    paths.push(path);
    return false;
  });
  return paths;
}

/** The wanted files of an archive, by path. Throws a `ZipError` that names the cause. */
export function unzip(bytes: Uint8Array, wanted: (path: string) => boolean = () => true): Map<string, Uint8Array> {
  let total = 0;
  try {
    const entries = unzipSync(bytes, {
      filter: ({ name, size, originalSize }) => {
        const path = normalisePath(name);
        if (/[\\/]$/.test(name) || isLitter(path) || !wanted(path)) return false;
        // An entry is never unpacked past its stated size, so the stated sizes bound the memory.
        total += Math.max(size, originalSize);
        if (total <= LIMITS.unpackedBytes) return true;
        throw new ZipError(`the zip unpacks to more than ${LIMITS.unpackedBytes >> 20} MB`);
      },
    });
    return new Map(Object.entries(entries).map(([name, data]) => [normalisePath(name), data]));
  } catch (error) {
    throw error instanceof ZipError
      ? error
      : new ZipError(`the zip is damaged or cut short (${(error as Error).message})`);
  }
}
