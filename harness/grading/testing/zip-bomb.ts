import { deflateRawSync } from "node:zlib";
import { zipSync } from "fflate";
import { LIMITS } from "../../../cores/limits.ts";

const SIZE = LIMITS.unpackedBytes + 1;
const DEFLATED = 8;
let packed: Buffer | undefined;

/** A small zip whose first file, `name`, unpacks to more than the limit. Node packs that far more quickly than fflate. */
export function zipBomb(name, others = {}) {
  packed ??= deflateRawSync(Buffer.alloc(SIZE, " "), { level: 1 });
  const files = Object.entries({ [name]: packed, ...others }).map(([path, content]) => [path, Buffer.from(content)]);
  const zip = Buffer.from(zipSync(Object.fromEntries(files), { level: 0 }));
  const directory = zip.readUInt32LE(zip.length - 6);
  // The file's own header and its entry in the directory each give the method, and 14 bytes later the size.
  for (const method of [8, directory + 10]) {
    zip.writeUInt16LE(DEFLATED, method);
    zip.writeUInt32LE(SIZE, method + 14);
  }
  return zip;
}
