import { readFileSync } from "node:fs";
import { resolveOptions } from "../../../options.ts";
import { hexDigits } from "../../../support/numerals.ts";
import { ASSEMBLER_OPTIONS, switchesOf } from "../../options.ts";

export function casesOf(machine, name) {
  const text = readFileSync(new URL(`../../../${machine}/conformance/${name}.jsonl`, import.meta.url), "utf8");
  return text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

/** Memory from `start` to the last byte that the assembly has within 4 MB of it. */
export function bytesFrom({ segments }, start) {
  const near = segments.filter(({ address, data }) => address + data.length > start && address < start + 0x400000);
  const bytes = Buffer.alloc(Math.max(0, ...near.map(({ address, data }) => address + data.length - start)));
  for (const { address, data } of near)
    bytes.set(data.subarray(Math.max(0, start - address)), Math.max(0, address - start));
  return bytes;
}

export function wordsFrom(assembly, start = 0x00400000) {
  const bytes = bytesFrom(assembly, start);
  return Array.from({ length: bytes.length >> 2 }, (_, index) => hexDigits(bytes.readInt32LE(4 * index), 8));
}

/** In hex, without trailing zeros. */
export function dataFrom(assembly, start = 0x10010000) {
  const bytes = bytesFrom(assembly, start);
  return bytes.toString("hex", 0, bytes.findLastIndex(Boolean) + 1);
}

export function errorsOf({ diagnostics }) {
  return diagnostics.filter(({ severity }) => severity === "error");
}

export const DEFAULT_SWITCHES = switchesOf(resolveOptions(ASSEMBLER_OPTIONS));
