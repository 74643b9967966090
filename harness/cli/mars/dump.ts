import { contains, type MemoryLayout } from "../../../cores/mars/memory-map.ts";
import type { Content } from "../../../cores/support/files.ts";
import { binaryDigits, hex, hexDigits } from "../../../cores/support/numerals.ts";
import { decodeAt } from "../../emulator/decode.ts";
import type { Emulator } from "../../emulator/emulator.ts";
import { UsageError } from "../../errors.ts";
import { writeAtomically } from "../io/disk.ts";
import { type Dump, parseRange, type WordRange } from "./options.ts";
import { asciiText, wordAt } from "./report.ts";

/** MARS creates data memory in blocks of this size, and dumps those that exist. */
const BLOCK_BYTES = 4096;
const WINDOW_COLUMNS = 8;

interface Words {
  first: number;
  words: number[];
  isText: boolean;
  emulator: Emulator;
}

const FORMATS = new Map<string, (dumped: Words) => Content>([
  ["Binary", ({ words }) => new Uint8Array(Int32Array.from(words).buffer)],
  ["HexText", ({ words }) => lines(words.map((word) => hexDigits(word, 8)))],
  ["BinaryText", ({ words }) => lines(words.map((word) => binaryDigits(word, 32)))],
  ["AsciiText", ({ words }) => lines(words.map(asciiText))],
  ["HEX", ({ words }) => lines([...words.map(intelRecord), ":00000001FF"])],
  ["SegmentWindow", (dumped) => lines(dumped.isText ? textWindow(dumped) : dataWindow(dumped))],
]);

/** Carries out one `dump` option, or returns MARS's complaint. There is no emulator after an assembly error. */
export function dump(
  { segment, format, file }: Dump,
  emulator: Emulator | undefined,
  layout: MemoryLayout,
): string | undefined {
  const range = segmentNamed(segment, layout) ?? parseRange(segment);
  const render = FORMATS.get(format);
  if (!range) return `Error while attempting to save dump, segment/address-range ${segment} is invalid!`;
  if (!render) return `Error while attempting to save dump, format ${format} was not found!`;
  const isText = contains(layout.text, range.first) || contains(layout.kernelText, range.first);
  const words = emulator ? wordsInUse(emulator, range, isText) : [];
  if (!emulator || words.length === 0) return "This segment has not been written to, there is nothing to dump.";
  try {
    writeAtomically(file, render({ first: range.first, words, isText, emulator }));
    return undefined;
  } catch (error) {
    if (error instanceof UsageError) return `Error while attempting to save dump, file ${file} was not found!`;
    throw error;
  }
}

function segmentNamed(name: string, { text, data, dataBase }: MemoryLayout): WordRange | undefined {
  if (name === ".text") return { first: text.start, last: text.end };
  return name === ".data" ? { first: dataBase, last: data.end } : undefined;
}

/** Up to the first that was never written. As in MARS, the range's last address is left out. */
function wordsInUse(emulator: Emulator, { first, last }: WordRange, isText: boolean): number[] {
  const { source } = emulator;
  const blockInUse = (start: number): boolean =>
    emulator.read(start, BLOCK_BYTES).some((byte) => byte !== 0) ||
    emulator.program.sourceMap.some(
      ({ address, size, file, line }) =>
        address < start + BLOCK_BYTES &&
        address + size > start &&
        !/^[^#]*\.space\b/i.test(source.line(file, line).text),
    );
  const words: number[] = [];
  for (let address = first; address < last; address += 4) {
    const newBlock = address === first || address % BLOCK_BYTES === 0;
    if (isText ? !source.spanAt(address) : newBlock && !blockInUse(address - (address % BLOCK_BYTES))) break;
    words.push(wordAt(emulator, address));
  }
  return words;
}

function intelRecord(word: number, index: number): string {
  const bytes = [4, index >> 6, index << 2, word >> 24, word >> 16, word >> 8, word];
  const checksum = -bytes.reduce((sum, byte) => sum + (byte & 0xff), 0) & 0xff;
  return `:04${hexDigits(index * 4, 4)}00${hexDigits(word, 8)}${hexDigits(checksum, 2)}`.toUpperCase();
}

function dataWindow({ first, words }: Words): string[] {
  return Array.from({ length: Math.floor(words.length / WINDOW_COLUMNS) }, (_, row) => {
    const values = words.slice(row * WINDOW_COLUMNS, (row + 1) * WINDOW_COLUMNS).map((word) => `${hex(word, 8)} `);
    return `${hex(first + row * WINDOW_COLUMNS * 4, 8)}    ${values.join("")}`;
  });
}

function textWindow({ first, words, emulator: { source, cpu } }: Words): string[] {
  const rows = words.map((word, index) => {
    const address = first + index * 4;
    const written = source.spanAt(address)?.address === address ? source.lineAt(address) : undefined;
    const origin = written ? ` ${String(written.line).padEnd(5)}${written.text}` : "";
    const { text } = decodeAt(cpu, address);
    return `${hex(address, 8)}  ${hex(word, 8)}  ${text.padEnd(21)}${origin}`;
  });
  return [" Address    Code        Basic                     Source", "", ...rows];
}

function lines(rows: readonly string[]): string {
  return rows.map((row) => `${row}\n`).join("");
}
