/** Binary images: words with no header, loaded at address 0. */
import type { Segment } from "../backend.ts";
import { RAM_WORDS } from "./cells.ts";
import type { Version } from "./instructions.ts";
import { countLeadingCode, countTelltales } from "./version.ts";

export const BYTE_ORDERS = ["big", "little"] as const;
export type ByteOrder = (typeof BYTE_ORDERS)[number];

/** Why these bytes cannot be an image, if they cannot. */
export function imageProblem({ length }: Uint8Array): string | undefined {
  if (length === 0) return "this image is empty";
  if (length > 2 * RAM_WORDS) return `this image is ${length} bytes, but memory holds only ${2 * RAM_WORDS}`;
  if (length % 2 === 1)
    return `this image is ${length} bytes, which is not a whole number of words; it may be cut short`;
  return undefined;
}

export function wordsOf(bytes: Uint8Array, order: ByteOrder): Uint16Array {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  return Uint16Array.from({ length: bytes.length >> 1 }, (_, index) => view.getUint16(2 * index, order === "little"));
}

/** The order in which the image looks more like code for one of the versions. Big-endian wins a tie. */
export function detectByteOrder(bytes: Uint8Array, versions: readonly Version[]): ByteOrder {
  const [big, little] = BYTE_ORDERS.map((order) => wordsOf(bytes, order));
  for (const count of [countTelltales, countLeadingCode]) {
    const score = (words: Uint16Array): number => Math.max(...versions.map((version) => count(version, words)));
    if (score(big) !== score(little)) return score(big) > score(little) ? "big" : "little";
  }
  return "big";
}

/** All of memory from address 0 to the end of the program. */
export function flatten(segments: readonly Segment[]): Uint16Array {
  const words = new Uint16Array(Math.max(0, ...segments.map(({ address, data }) => address + data.length)));
  for (const { address, data } of segments) words.set(data, address);
  return words;
}

export function bytesOfWords(words: Uint16Array, order: ByteOrder): Uint8Array {
  const view = new DataView(new ArrayBuffer(2 * words.length));
  for (const [index, word] of words.entries()) view.setUint16(2 * index, word, order === "little");
  return new Uint8Array(view.buffer);
}
