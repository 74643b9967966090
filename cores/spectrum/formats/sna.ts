// .sna: registers and RAM, with a 48K's PC on the stack. It has no T-state count, and nothing of the AY.

import { BANK_SIZE, PAGING, RAM_SIZE, RAM_START } from "../memory-map.ts";
import { wordAt, wordBytes } from "./reader.ts";
import { interruptMode, type PairOffsets, readPairs, resumeAddress, UNKNOWN_T_STATE, writePairs } from "./snapshot.ts";
import { as128K, bankOf, blankImage, FormatError, type MachineImage } from "./types.ts";

const HEADER_SIZE = 27;
const SNA_SIZE = HEADER_SIZE + RAM_SIZE;
/** A 128K's file goes on with PC, port 0x7FFD and a flag for a disk interface. */
const EXTRA_SIZE = 4;
export const SNA_SIZES = [SNA_SIZE, 131103, 147487];
const PAIRS: PairOffsets = { hl2: 1, de2: 3, bc2: 5, af2: 7, hl: 9, de: 11, bc: 13, iy: 15, ix: 17, af: 21 };

export function readSna(bytes: Uint8Array): MachineImage {
  if (!SNA_SIZES.includes(bytes.length)) {
    const cause = bytes.length < SNA_SIZE ? "the file is cut short" : "this is not a .sna snapshot";
    const sizes = `${SNA_SIZE} for a 48K, or ${SNA_SIZES[1]} or ${SNA_SIZES[2]} for a 128K`;
    throw new FormatError(`${cause}: it has ${bytes.length} bytes, and a .sna has ${sizes}`);
  }
  const enabled = (bytes[19] & 4) !== 0;
  const image = {
    ...blankImage(),
    iff1: enabled,
    iff2: enabled,
    im: interruptMode(bytes[25] & 3),
    border: bytes[26] & 7,
    tState: UNKNOWN_T_STATE,
  };
  const { registers, ram } = image;
  readPairs(bytes, PAIRS, registers);
  const sp = wordAt(bytes, 23);
  Object.assign(registers, { i: bytes[0], r: bytes[20], sp });
  if (bytes.length > SNA_SIZE) return readBanks(bytes, as128K(image, bytes[SNA_SIZE + 2]));

  ram.set(bytes.subarray(HEADER_SIZE));
  if (sp < RAM_START || sp === 0xffff)
    throw new FormatError("the snapshot is damaged: its stack, which holds PC, is in ROM");
  Object.assign(registers, { sp: (sp + 2) & 0xffff, pc: wordAt(ram, sp - RAM_START) });
  return image;
}

/** Each bank, and where it is in the file. Those that the CPU sees come first, so 2 or 5 may be there twice. */
function bankPlaces(paging: number): [bank: number, at: number][] {
  const seen = [5, 2, paging & PAGING.BANK];
  const banks = [...seen, ...[0, 1, 3, 4, 6, 7].filter((bank) => !seen.includes(bank))];
  return banks.map((bank, index) => [bank, HEADER_SIZE + index * BANK_SIZE + (index < seen.length ? 0 : EXTRA_SIZE)]);
}

function readBanks(bytes: Uint8Array, image: MachineImage): MachineImage {
  image.registers.pc = wordAt(bytes, SNA_SIZE);
  for (const [bank, at] of bankPlaces(image.paging ?? 0)) {
    if (at >= bytes.length) throw new FormatError(`the file is cut short: bank ${bank} is missing`);
    bankOf(image, bank).set(bytes.subarray(at, at + BANK_SIZE));
  }
  return image;
}

export function writeSna(image: MachineImage): Uint8Array {
  const { registers, paging } = image;
  const pc = wordBytes(resumeAddress(image));
  if (paging !== undefined) {
    const places = bankPlaces(paging);
    const bytes = withHeader(image, registers.sp, HEADER_SIZE + EXTRA_SIZE + places.length * BANK_SIZE);
    for (const [bank, at] of places) bytes.set(bankOf(image, bank), at);
    bytes.set([...pc, paging], SNA_SIZE);
    return bytes;
  }
  const sp = (registers.sp - 2) & 0xffff;
  if (sp < RAM_START || sp === 0xffff)
    throw new FormatError("a .sna file stores PC on the stack, but the stack is in ROM; save a .z80 file instead");
  const bytes = withHeader(image, sp, SNA_SIZE);
  bytes.set(image.ram, HEADER_SIZE);
  bytes.set(pc, HEADER_SIZE + sp - RAM_START);
  return bytes;
}

function withHeader({ registers, iff2, im, border }: MachineImage, sp: number, size: number): Uint8Array {
  const bytes = new Uint8Array(size);
  writePairs(bytes, PAIRS, registers);
  bytes[0] = registers.i;
  bytes.set([iff2 ? 4 : 0, registers.r], 19);
  bytes.set([...wordBytes(sp), im, border], 23);
  return bytes;
}
