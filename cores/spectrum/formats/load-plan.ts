// Finds what a tape would load and where it would start, so that it can start without BASIC.

import { RAM_START, SCREEN_SIZE } from "../memory-map.ts";
import { PROGRAM_START } from "./basic.ts";
import { Loader, type LoadPlan, type TapeFile } from "./loader.ts";
import { wordAt } from "./reader.ts";
import { DATA_FLAG, isHeader, TYPE_CODE, TYPE_PROGRAM } from "./tap.ts";
import type { CodeBlock, Tape } from "./types.ts";

const DEFAULT_CLEAR = 0xff57;
const STACK_ROOM = 0xf0;

function filesOn(tape: Tape): TapeFile[] {
  const files: TapeFile[] = [];
  let header: Uint8Array | undefined;
  tape.forEach((block, index) => {
    if (block.kind !== "data" || !block.standard) return;
    const { bytes } = block;
    if (header && bytes[0] === DATA_FLAG && bytes.length >= wordAt(header, 12) + 2) {
      const [type, address, extra] = [header[1], wordAt(header, 14), wordAt(header, 16)];
      const payload = bytes.subarray(1, wordAt(header, 12) + 1);
      files.push({ type, address, extra, bytes: payload, nextBlock: index + 1 });
    }
    header = isHeader(bytes) ? bytes : undefined;
  });
  return files;
}

/** The files that were saved with CODE, at the addresses that their headers give. */
export function codeOn(tape: Tape): CodeBlock[] {
  return filesOn(tape).filter(({ type }) => type === TYPE_CODE);
}

/** Undefined if the tape needs real BASIC. */
export function planLoad(tape: Tape): LoadPlan | undefined {
  const files = filesOn(tape);
  const first = files.findIndex(({ type }) => type === TYPE_PROGRAM);
  if (first >= 0) return new Loader(files[first], files.slice(first + 1)).run();
  const code = files.filter(({ type }) => type === TYPE_CODE);
  const main = code.findLast(({ address }) => address >= RAM_START + SCREEN_SIZE);
  if (!main) return undefined;
  const blocks = code.map(({ address, bytes }) => ({ address, bytes }));
  const clear = blocks.reduce(
    (top, { address }) => (address > PROGRAM_START + STACK_ROOM ? Math.min(top, address - 1) : top),
    DEFAULT_CLEAR,
  );
  return { entry: main.address, clear, blocks, pointers: {}, nextBlock: code[code.length - 1].nextBlock };
}
