// .z80: versions 1 to 3 are read, and version 3 is written.

import { BANK_ORDER, BANK_SIZE, RAM_SIZE } from "../memory-map.ts";
import { Reader, wordAt, wordBytes } from "./reader.ts";
import {
  checkPlus3Paging,
  interruptMode,
  notEmulated,
  type PairOffsets,
  readPairs,
  resumeAddress,
  UNKNOWN_T_STATE,
  writePairs,
} from "./snapshot.ts";
import { as128K, blankImage, FormatError, frameLength, type MachineImage } from "./types.ts";

const PAIRS: PairOffsets = { bc: 2, hl: 4, sp: 8, de: 13, bc2: 15, de2: 17, hl2: 19, iy: 23, ix: 25 };
/** The numbers of the pages, in the order of an image's RAM. */
const PAGES_48K = [8, 4, 5];
const PAGES_128K = BANK_ORDER.map((bank) => bank + 3);
const [MODEL_SAMRAM, MODEL_128K, MODEL_PENTAGON, MODEL_SCORPION, MODEL_DIDAKTIK, FIRST_TIMEX] = [2, 4, 9, 10, 11, 14];
const RELATIVES: Readonly<Record<number, string>> = { 7: "a +3", 8: "a +3", 9: "a Pentagon", 13: "a +2A" };
const ISSUE_2 = 0x04;
const UNPACKED = 0xffff;
const RUN = 0xed;
const [EXTRA_V2, EXTRA_V3] = [23, 54];

export function readZ80(bytes: Uint8Array): MachineImage {
  const reader = new Reader(bytes, "the .z80 header");
  reader.bytes(30);
  const flags = bytes[12] === 255 ? 1 : bytes[12];
  const image: MachineImage = {
    ...blankImage(),
    iff1: bytes[27] !== 0,
    iff2: bytes[28] !== 0,
    border: (flags >> 1) & 7,
    tState: UNKNOWN_T_STATE,
  };
  const { registers } = image;
  readPairs(bytes, PAIRS, registers);
  registers.af = (bytes[0] << 8) | bytes[1];
  registers.af2 = (bytes[21] << 8) | bytes[22];
  registers.i = bytes[10];
  registers.r = (bytes[11] & 0x7f) | ((flags & 1) << 7);
  registers.pc = wordAt(bytes, 6);
  image.im = interruptMode(bytes[29] & 3);
  reader.part = "the memory";
  if (bytes[29] & ISSUE_2) image.issue2 = true;
  if (registers.pc === 0) return readPaged(bytes, reader, image);
  image.ram.set(flags & 0x20 ? unpack(reader.bytes(reader.left), RAM_SIZE) : reader.bytes(RAM_SIZE));
  return image;
}

function readPaged(bytes: Uint8Array, reader: Reader, image48K: MachineImage): MachineImage {
  const extra = reader.word();
  if (![EXTRA_V2, EXTRA_V3, EXTRA_V3 + 1].includes(extra)) {
    throw new FormatError(`this is not a .z80 snapshot: no version has an extra header of ${extra} bytes`);
  }
  reader.bytes(extra);
  const model = bytes[34];
  if (model === MODEL_SAMRAM) throw notEmulated("a Spectrum with SamRam");
  if (model === MODEL_SCORPION || model === MODEL_DIDAKTIK || model >= FIRST_TIMEX)
    throw notEmulated("a Timex or another Spectrum clone");
  // Version 3 put one more kind of 48K before the 128K.
  const is128K = model >= (extra === EXTRA_V2 ? MODEL_128K - 1 : MODEL_128K);
  const image = is128K ? as128K(image48K, bytes[35]) : image48K;
  if (is128K) image.ay = { selected: bytes[38] & 15, registers: Uint8Array.from(bytes.subarray(39, 55)) };
  if (model in RELATIVES) image.relative = RELATIVES[model];
  if (image.relative && model !== MODEL_PENTAGON && extra > EXTRA_V3) checkPlus3Paging(bytes[86]);
  image.registers.pc = wordAt(bytes, 32);
  const quarter = frameLength(image) / 4;
  if (extra !== EXTRA_V2 && wordAt(bytes, 55) < quarter)
    image.tState = (((bytes[57] + 1) % 4) + 1) * quarter - (wordAt(bytes, 55) + 1);
  const pages = is128K ? PAGES_128K : PAGES_48K;
  const is16K = !is128K && (bytes[37] & 0x80) !== 0;
  const missing = new Set(is16K ? pages.slice(0, 1) : pages);
  while (reader.left >= 3) {
    const [length, page] = [reader.word(), reader.byte()];
    reader.part = `memory page ${page}`;
    const data = reader.bytes(length === UNPACKED ? BANK_SIZE : length);
    if (!pages.includes(page)) continue;
    image.ram.set(length === UNPACKED ? data : unpack(data, BANK_SIZE), pages.indexOf(page) * BANK_SIZE);
    // Level data may follow the last page.
    if (missing.delete(page) && missing.size === 0) return image;
  }
  throw new FormatError(`the file is cut short: memory page ${[...missing][0]} is missing`);
}

function unpack(packed: Uint8Array, size: number): Uint8Array {
  const bytes = new Uint8Array(size);
  let filled = 0;
  for (let at = 0; filled < size; ) {
    const isRun = packed[at] === RUN && packed[at + 1] === RUN;
    if (at + (isRun ? 4 : 1) > packed.length) {
      throw new FormatError(
        `the file is cut short or is not a .z80 snapshot: its memory unpacks to ${filled} bytes of ${size}`,
      );
    }
    if (isRun) {
      bytes.fill(packed[at + 3], filled, filled + packed[at + 2]);
      filled += packed[at + 2];
      at += 4;
    } else bytes[filled++] = packed[at++];
  }
  return bytes;
}

function pack(bytes: Uint8Array): number[] {
  const packed: number[] = [];
  for (let at = 0; at < bytes.length; ) {
    const byte = bytes[at];
    let run = 1;
    while (run < 255 && bytes[at + run] === byte) run++;
    if (run >= (byte === RUN ? 2 : 5)) packed.push(RUN, RUN, run, byte);
    else {
      // The byte after a lone ED must not start a run, or three EDs would be misread.
      run = byte === RUN ? 2 : 1;
      packed.push(...bytes.subarray(at, at + run));
    }
    at += run;
  }
  return packed;
}

export function writeZ80(image: MachineImage): Uint8Array {
  const { registers, paging, ay, tState } = image;
  const header = new Uint8Array(32 + EXTRA_V3);
  writePairs(header, PAIRS, registers);
  header.set(wordBytes(registers.af).reverse(), 0);
  header.set([registers.i, registers.r & 0x7f, (registers.r >> 7) | (image.border << 1)], 10);
  header.set(wordBytes(registers.af2).reverse(), 21);
  header.set([Number(image.iff1), Number(image.iff2), image.im | (image.issue2 ? ISSUE_2 : 0)], 27);
  header.set(wordBytes(EXTRA_V3), 30);
  header.set(wordBytes(resumeAddress(image)), 32);
  if (paging !== undefined) header.set([MODEL_128K, paging], 34);
  if (ay) header.set([ay.selected, ...ay.registers], 38);
  const quarter = frameLength(image) / 4;
  header.set([...wordBytes(quarter - 1 - (tState % quarter)), (Math.floor(tState / quarter) + 3) % 4], 55);
  // Both halves of the first 16K are ROM.
  header.set([0xff, 0xff], 61);
  const pages = (paging === undefined ? PAGES_48K : PAGES_128K).flatMap((page, index) => {
    const data = image.ram.subarray(index * BANK_SIZE, (index + 1) * BANK_SIZE);
    const packed = pack(data);
    return packed.length < BANK_SIZE
      ? [...wordBytes(packed.length), page, ...packed]
      : [...wordBytes(UNPACKED), page, ...data];
  });
  return Uint8Array.from([...header, ...pages]);
}
