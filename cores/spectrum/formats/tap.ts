// .tap: the blocks that the ROM saves, each after its length.

import { BANK_SIZE, bankStart, PAGING, RAM_SIZE, RAM_START, TOP_SLOT } from "../memory-map.ts";
import { SYSTEM } from "../system-variables.ts";
import { KEYWORD, lineBytes, numberBytes } from "./basic.ts";
import { Reader, wordBytes } from "./reader.ts";
import { type CodeBlock, type DataBlock, FormatError, type Tape } from "./types.ts";

export const [HEADER_FLAG, DATA_FLAG] = [0, 0xff];
export const [TYPE_PROGRAM, TYPE_CODE] = [0, 3];
export const ROM_TIMING = { pilotPulse: 2168, sync: [667, 735], zeroPulse: 855, onePulse: 1710 } as const;
const MAX_BLOCKS = 0x10000;
const LOADER_LINE = 10;
const SYSTEM_VARIABLES = 0x5c00;
/** Room for BASIC's variables, a loader and a stack. */
const LOWEST_CODE = 0x5dc0;

export function isHeader(bytes: Uint8Array): boolean {
  return bytes[0] === HEADER_FLAG && bytes.length === 19;
}

export function standardBlock(bytes: Uint8Array, pauseMs: number): DataBlock {
  const timing = { ...ROM_TIMING, pilotCount: bytes[0] < 0x80 ? 8063 : 3223 };
  return { kind: "data", bytes, lastBits: 8, timing, standard: true, pauseMs };
}

export function readTap(bytes: Uint8Array): Tape {
  const reader = new Reader(bytes, "");
  const tape: DataBlock[] = [];
  for (let count = 0; reader.left > 0; count++) {
    if (count === MAX_BLOCKS) throw new FormatError(`the tape has more than ${MAX_BLOCKS} blocks`);
    reader.part = `block ${tape.length + 1}${tape.length === 0 ? " (if this is a .tap at all)" : ""}`;
    const block = reader.bytes(reader.word());
    if (block.length > 0) tape.push(standardBlock(block, 1000));
  }
  if (tape.length === 0) throw new FormatError("the tape is empty");
  return tape;
}

function block(flag: number, payload: Iterable<number>): number[] {
  const bytes = [flag, ...payload];
  return [...wordBytes(bytes.length + 1), ...bytes, bytes.reduce((sum, byte) => sum ^ byte)];
}

function file(type: number, name: string, payload: Uint8Array | number[], first: number, second: number): number[] {
  const title = new TextEncoder().encode(
    name
      .replace(/[^ -~]/g, "?")
      .padEnd(10)
      .slice(0, 10),
  );
  return [
    ...block(HEADER_FLAG, [type, ...title, ...[payload.length, first, second].flatMap(wordBytes)]),
    ...block(DATA_FLAG, payload),
  ];
}

/** Banks 5 and 2 are always in place, and the others are paged in at the top. */
function whereBasicLoads(block: CodeBlock): CodeBlock {
  if (block.bank === undefined) return block;
  return { ...block, address: Math.min(RAM_START + bankStart(block.bank), TOP_SLOT) + (block.address % BANK_SIZE) };
}

/** The 128K's own BASIC sets the port again from BANKM, so both are written. */
function page(bank: number): number[][] {
  const value = [0x2c, ...numberBytes(PAGING.ROM_48K | bank)];
  return [
    [KEYWORD.POKE, ...numberBytes(SYSTEM.BANKM), ...value],
    [KEYWORD.OUT, ...numberBytes(0x7ffd), ...value],
  ];
}

/** A tape that `LOAD ""` loads and starts. */
export function writeTap(name: string, blocks: readonly CodeBlock[], entry: number, pagedBank = 0): Uint8Array {
  const hasBanks = blocks.some(({ bank }) => bank !== undefined && bankStart(bank) >= RAM_SIZE);
  const code = hasBanks ? blocks.map(whereBasicLoads) : blocks;
  const isPaged = ({ address }: CodeBlock): boolean => hasBanks && address >= TOP_SLOT;
  const clash = code.find(
    ({ address, bytes }) => address < RAM_START || (address < LOWEST_CODE && address + bytes.length > SYSTEM_VARIABLES),
  );
  if (clash)
    throw new FormatError(
      `BASIC cannot load code at ${clash.address}: move it to ${LOWEST_CODE} or above, or save a snapshot`,
    );
  // BASIC's stack must not be paged out.
  const lowest = Math.min(
    hasBanks ? TOP_SLOT : Number.POSITIVE_INFINITY,
    ...code.map(({ address }) => address).filter((address) => address >= LOWEST_CODE),
  );
  const loader = lineBytes(LOADER_LINE, [
    ...(Number.isFinite(lowest) ? [[KEYWORD.CLEAR, ...numberBytes(lowest - 1)]] : []),
    ...code.flatMap((each) => [
      ...(isPaged(each) ? page(each.bank ?? 0) : []),
      [KEYWORD.LOAD, 0x22, 0x22, KEYWORD.CODE],
    ]),
    ...(code.some(isPaged) ? page(pagedBank) : []),
    [KEYWORD.RANDOMIZE, KEYWORD.USR, ...numberBytes(entry)],
  ]);
  const files = code.flatMap(({ address, bytes }) => file(TYPE_CODE, name, bytes, address, 0x8000));
  return Uint8Array.from([...file(TYPE_PROGRAM, name, loader, LOADER_LINE, loader.length), ...files]);
}
