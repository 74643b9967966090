/** Reads zips. The list of files is read here, because fflate does not give a name's bytes, nor unpack one file alone. */
import { inflateSync } from "fflate";
import { LIMITS } from "../limits.ts";
import { decodeNames, ZIP_GUESSES } from "./code-pages.ts";
import { normaliseLocalPath } from "./files.ts";

export class ZipError extends Error {}

export interface ZipEntry {
  path: string;
  isFolder: boolean;
  /** Unpacked. An entry never unpacks to more than this. */
  size: number;
  /** Throws a `ZipError` that names the cause. */
  read(): Uint8Array;
}

/** An entry as the central directory has it. */
interface Listing {
  name: Uint8Array;
  flags: number;
  method: number;
  size: number;
  packedSize: number;
  offset: number;
}

const Signature = { local: 0x04034b50, listing: 0x02014b50, end: 0x06054b50, end64Locator: 0x07064b50 };
const Method = { stored: 0, deflated: 8 };
const Extra = { zip64: 0x0001, unicodePath: 0x7075 };
const ENCRYPTED = 1;
const END_BYTES = 22;
const SLASH = 0x2f;

export function isZip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x50 && bytes[1] === 0x4b && (bytes[2] === 3 || bytes[2] === 5) && bytes[3] === bytes[2] + 1;
}

/** What operating systems add to a folder or an archive unasked. */
export function isLitter(path: string): boolean {
  return /(^|\/)(__MACOSX|\.DS_Store|Thumbs\.db|desktop\.ini|\._[^/]*)(\/|$)/i.test(path);
}

/** Nothing is unpacked yet. `codePage` is for names that are not UTF-8, and is guessed if left out. Throws a `ZipError`. */
export function zipEntries(bytes: Uint8Array, codePage?: string): ZipEntry[] {
  const listings = unlessDamaged(() => readDirectory(bytes));
  // One folder must come out the same in every path, so each part of a path is decoded by itself.
  const parts = listings.map(({ name }) => splitAtSlashes(name));
  const decoded = decodeNames(parts.flat(), codePage === undefined ? ZIP_GUESSES : [codePage]).values();
  return listings
    .map((listing, index) => {
      const name = parts[index].map(() => decoded.next().value).join("/");
      const size = Math.max(listing.size, listing.packedSize);
      const read = (): Uint8Array => unlessDamaged(() => unpack(bytes, listing));
      return { path: normaliseLocalPath(name), isFolder: /[\\/]$/.test(name), size, read };
    })
    .filter(({ path }) => !isLitter(path));
}

/** The paths of an archive's files. Throws a `ZipError` that names the cause. */
export function zippedPaths(bytes: Uint8Array): string[] {
  return zipEntries(bytes).flatMap(({ path, isFolder }) => (isFolder ? [] : path));
}

/** An archive's files, by path. Throws a `ZipError` that names the cause. */
export function unzip(bytes: Uint8Array): Map<string, Uint8Array> {
  const files = zipEntries(bytes).filter(({ isFolder }) => !isFolder);
  if (files.reduce((total, { size }) => total + size, 0) > LIMITS.unpackedBytes) throw tooLarge();
  return new Map(files.map(({ path, read }) => [path, read()]));
}

export function tooLarge(): ZipError {
  return new ZipError(`the zip unpacks to more than ${LIMITS.unpackedBytes >> 20} MB`);
}

function unlessDamaged<Result>(read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    if (error instanceof ZipError) throw error;
    const cause = error instanceof RangeError ? "unexpected end" : (error as Error).message;
    throw new ZipError(`the zip is damaged or cut short (${cause})`);
  }
}

/** Little-endian numbers of 2, 4 or 8 bytes. Reading past the end throws a `RangeError`. */
function numbersIn(bytes: Uint8Array): (at: number, size: 2 | 4 | 8) => number {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  return (at, size) =>
    size === 2 ? view.getUint16(at, true) : size === 4 ? view.getUint32(at, true) : Number(view.getBigUint64(at, true));
}

function readDirectory(bytes: Uint8Array): Listing[] {
  const number = numbersIn(bytes);
  let end = bytes.length - END_BYTES;
  // A comment of up to 64 KB may follow the end record.
  const earliest = Math.max(0, end - 0xffff);
  while (end >= earliest && number(end, 4) !== Signature.end) end--;
  if (end < earliest) throw new Error("it has no list of files");
  const end64 = end >= 20 && number(end - 20, 4) === Signature.end64Locator ? number(end - 12, 8) : undefined;
  const count = end64 === undefined ? number(end + 10, 2) : number(end64 + 32, 8);
  let at = end64 === undefined ? number(end + 16, 4) : number(end64 + 48, 8);

  const listings: Listing[] = [];
  while (listings.length < count) {
    if (number(at, 4) !== Signature.listing) throw new Error("its list of files is wrong");
    const extrasAt = at + 46 + number(at + 28, 2);
    const commentAt = extrasAt + number(at + 30, 2);
    const listing: Listing = {
      name: bytes.subarray(at + 46, extrasAt),
      flags: number(at + 8, 2),
      method: number(at + 10, 2),
      packedSize: number(at + 20, 4),
      size: number(at + 24, 4),
      offset: number(at + 42, 4),
    };
    for (let extra = extrasAt; extra + 4 <= commentAt; extra += 4 + number(extra + 2, 2))
      applyExtra(listing, number(extra, 2), bytes.subarray(extra + 4, extra + 4 + number(extra + 2, 2)));
    listings.push(listing);
    at = commentAt + number(at + 32, 2);
  }
  return listings;
}

function applyExtra(listing: Listing, kind: number, data: Uint8Array): void {
  // A version and a checksum come before the name.
  if (kind === Extra.unicodePath && data.length > 5) listing.name = data.subarray(5);
  if (kind !== Extra.zip64) return;
  const tooWide = (["size", "packedSize", "offset"] as const).filter((field) => listing[field] === 0xffffffff);
  for (const [index, field] of tooWide.entries()) listing[field] = numbersIn(data)(8 * index, 8);
}

function unpack(bytes: Uint8Array, { flags, method, size, packedSize, offset }: Listing): Uint8Array {
  if (flags & ENCRYPTED) throw new ZipError("the zip is locked with a password");
  const number = numbersIn(bytes);
  const start = offset + 30 + number(offset + 26, 2) + number(offset + 28, 2);
  if (number(offset, 4) !== Signature.local || start + packedSize > bytes.length) throw new RangeError();
  const packed = bytes.subarray(start, start + packedSize);
  if (method === Method.stored) return new Uint8Array(packed);
  if (method === Method.deflated) return inflateSync(packed, { out: new Uint8Array(size) });
  throw new ZipError(`the zip is packed in a way that cannot be read (method ${method}); pack it again with Deflate`);
}

/** Not at backslashes: in GBK, Big5 and Shift-JIS that byte may be half of a character. */
function splitAtSlashes(name: Uint8Array): Uint8Array[] {
  const parts: Uint8Array[] = [];
  let start = 0;
  for (let slash = name.indexOf(SLASH); slash >= 0; slash = name.indexOf(SLASH, start)) {
    parts.push(name.subarray(start, slash));
    start = slash + 1;
  }
  return [...parts, name.subarray(start)];
}
