// .sna: registers and RAM, with PC on the stack. It has no T-state count.
import { interruptMode, notFor48K, resumeAddress, wordAt, wordBytes } from "./reader.ts";
import { blankImage, FormatError, type MachineImage, RAM_SIZE, RAM_START } from "./types.ts";

const HEADER_SIZE = 27;
export const SNA_SIZE = HEADER_SIZE + RAM_SIZE;
const SIZES_128K = [131103, 147487];
const PAIRS = [
  ["hl2", 1],
  ["de2", 3],
  ["bc2", 5],
  ["af2", 7],
  ["hl", 9],
  ["de", 11],
  ["bc", 13],
  ["iy", 15],
  ["ix", 17],
  ["af", 21],
] as const;
/** Clear of the interrupt, which the saved machine had already taken or missed. */
export const UNKNOWN_T_STATE = 69664;

export function readSna(bytes: Uint8Array): MachineImage {
  if (SIZES_128K.includes(bytes.length)) throw notFor48K("a 128K Spectrum");
  if (bytes.length !== SNA_SIZE) {
    const cause = bytes.length < SNA_SIZE ? "the file is cut short" : "this is not a .sna snapshot";
    throw new FormatError(`${cause}: it has ${bytes.length} bytes, and a 48K .sna has ${SNA_SIZE}`);
  }
  const image = blankImage();
  const { registers, ram } = image;
  for (const [name, at] of PAIRS) registers[name] = wordAt(bytes, at);
  ram.set(bytes.subarray(HEADER_SIZE));
  const sp = wordAt(bytes, 23);
  if (sp < RAM_START || sp === 0xffff)
    throw new FormatError("the snapshot is damaged: its stack, which holds PC, is in ROM");
  Object.assign(registers, { i: bytes[0], r: bytes[20], sp: (sp + 2) & 0xffff, pc: wordAt(ram, sp - RAM_START) });
  const enabled = (bytes[19] & 4) !== 0;
  return {
    ...image,
    iff1: enabled,
    iff2: enabled,
    im: interruptMode(bytes[25] & 3),
    border: bytes[26] & 7,
    tState: UNKNOWN_T_STATE,
  };
}

export function writeSna(image: MachineImage): Uint8Array {
  const { registers } = image;
  const sp = (registers.sp - 2) & 0xffff;
  if (sp < RAM_START || sp === 0xffff)
    throw new FormatError("a .sna keeps PC on the stack, and the stack is in ROM: save a .z80");
  const bytes = new Uint8Array(SNA_SIZE);
  for (const [name, at] of PAIRS) bytes.set(wordBytes(registers[name]), at);
  bytes[0] = registers.i;
  bytes.set([image.iff2 ? 4 : 0, registers.r], 19);
  bytes.set([...wordBytes(sp), image.im, image.border], 23);
  bytes.set(image.ram, HEADER_SIZE);
  bytes.set(wordBytes(resumeAddress(image)), HEADER_SIZE + sp - RAM_START);
  return bytes;
}
