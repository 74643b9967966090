// What the snapshot formats share.
import { wordAt, wordBytes } from "./reader.ts";
import { FormatError, type ImageRegisters, type MachineImage, REGISTER_NAMES } from "./types.ts";

/** For a format that does not store the time. It is clear of the interrupt, which the saved machine had taken or missed. */
export const UNKNOWN_T_STATE = 69664;

/** Where in a file's header each register pair is, low byte first. */
export type PairOffsets = Partial<ImageRegisters>;

export function readPairs(header: Uint8Array, offsets: PairOffsets, registers: ImageRegisters): void {
  for (const name of REGISTER_NAMES) if (offsets[name] !== undefined) registers[name] = wordAt(header, offsets[name]);
}

export function writePairs(header: Uint8Array, offsets: PairOffsets, registers: ImageRegisters): void {
  for (const name of REGISTER_NAMES)
    if (offsets[name] !== undefined) header.set(wordBytes(registers[name]), offsets[name]);
}

export function notEmulated(machine: string): FormatError {
  return new FormatError(`this snapshot is of ${machine}, and only the 48K, 128K and +2 Spectrums are emulated`);
}

/** Bit 0 of a +3's port 0x1FFD puts RAM in the ROM's place, which a 128K cannot do. */
export function checkPlus3Paging(value: number): void {
  if (value & 1) throw notEmulated("a +2A or +3 with RAM in the place of its ROM");
}

export function interruptMode(mode: number): number {
  if (mode > 2) throw new FormatError(`the snapshot is damaged: there is no interrupt mode ${mode}`);
  return mode;
}

/** For a format with no halt state: the `halt` is run again. */
export function resumeAddress({ registers, halted }: MachineImage): number {
  return (registers.pc - Number(halted)) & 0xffff;
}
