// .z80: versions 1 to 3 are read, and version 3 is written.
import { interruptMode, notFor48K, Reader, resumeAddress, wordAt, wordBytes } from "./reader.ts";
import { UNKNOWN_T_STATE } from "./sna.ts";
import { blankImage, FormatError, FRAME_T_STATES, type MachineImage, RAM_SIZE } from "./types.ts";

const PAIRS = [
  ["bc", 2],
  ["hl", 4],
  ["sp", 8],
  ["de", 13],
  ["bc2", 15],
  ["de2", 17],
  ["hl2", 19],
  ["iy", 23],
  ["ix", 25],
] as const;
/** In address order. */
const PAGES = [8, 4, 5];
const PAGE_SIZE = 0x4000;
const UNPACKED = 0xffff;
const RUN = 0xed;
const QUARTER = FRAME_T_STATES / 4;
const [EXTRA_V2, EXTRA_V3] = [23, 54];

export function readZ80(bytes: Uint8Array): MachineImage {
  const reader = new Reader(bytes, "the .z80 header");
  reader.bytes(30);
  const flags = bytes[12] === 255 ? 1 : bytes[12];
  const image = {
    ...blankImage(),
    iff1: bytes[27] !== 0,
    iff2: bytes[28] !== 0,
    border: (flags >> 1) & 7,
    tState: UNKNOWN_T_STATE,
  };
  const { registers } = image;
  for (const [name, at] of PAIRS) registers[name] = wordAt(bytes, at);
  registers.af = (bytes[0] << 8) | bytes[1];
  registers.af2 = (bytes[21] << 8) | bytes[22];
  registers.i = bytes[10];
  registers.r = (bytes[11] & 0x7f) | ((flags & 1) << 7);
  registers.pc = wordAt(bytes, 6);
  image.im = interruptMode(bytes[29] & 3);
  reader.part = "the memory";
  if (registers.pc === 0) readPaged(bytes, reader, image);
  else image.ram.set(flags & 0x20 ? unpack(reader.bytes(reader.left), RAM_SIZE) : reader.bytes(RAM_SIZE));
  return image;
}

function readPaged(bytes: Uint8Array, reader: Reader, image: MachineImage): void {
  const extra = reader.word();
  if (![EXTRA_V2, EXTRA_V3, EXTRA_V3 + 1].includes(extra)) {
    throw new FormatError(`this is not a .z80 snapshot: no version has an extra header of ${extra} bytes`);
  }
  reader.bytes(extra);
  image.registers.pc = wordAt(bytes, 32);
  const model = bytes[34];
  if (model === 2 || model >= 14)
    throw notFor48K(model === 2 ? "a Spectrum with SamRam" : "a Timex or another relative");
  if (model > 1 && !(model === 3 && extra !== EXTRA_V2)) throw notFor48K("a 128K Spectrum");
  if (extra !== EXTRA_V2 && wordAt(bytes, 55) < QUARTER)
    image.tState = (((bytes[57] + 1) % 4) + 1) * QUARTER - (wordAt(bytes, 55) + 1);
  const is16K = (bytes[37] & 0x80) !== 0;
  const missing = new Set(is16K ? PAGES.slice(0, 1) : PAGES);
  while (reader.left >= 3) {
    const [length, page] = [reader.word(), reader.byte()];
    reader.part = `memory page ${page}`;
    const data = reader.bytes(length === UNPACKED ? PAGE_SIZE : length);
    if (!PAGES.includes(page)) continue;
    image.ram.set(length === UNPACKED ? data : unpack(data, PAGE_SIZE), PAGES.indexOf(page) * PAGE_SIZE);
    // Level data may follow the last page.
    if (missing.delete(page) && missing.size === 0) return;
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
  const { registers } = image;
  const header = new Uint8Array(32 + EXTRA_V3);
  for (const [name, at] of PAIRS) header.set(wordBytes(registers[name]), at);
  header.set(wordBytes(registers.af).reverse(), 0);
  header.set([registers.i, registers.r & 0x7f, (registers.r >> 7) | (image.border << 1)], 10);
  header.set(wordBytes(registers.af2).reverse(), 21);
  header.set(
    [Number(image.iff1), Number(image.iff2), image.im, ...wordBytes(EXTRA_V3), ...wordBytes(resumeAddress(image))],
    27,
  );
  header.set([...wordBytes(QUARTER - 1 - (image.tState % QUARTER)), (Math.floor(image.tState / QUARTER) + 3) % 4], 55);
  // Both halves of the first 16K are ROM.
  header.set([0xff, 0xff], 61);
  const pages = PAGES.flatMap((page, index) => {
    const data = image.ram.subarray(index * PAGE_SIZE, (index + 1) * PAGE_SIZE);
    const packed = pack(data);
    return packed.length < PAGE_SIZE
      ? [...wordBytes(packed.length), page, ...packed]
      : [...wordBytes(UNPACKED), page, ...data];
  });
  return Uint8Array.from([...header, ...pages]);
}
