// .szx (zx-state): named blocks, of which those for the CPU, the ULA, the keyboard, the AY and the RAM are used.
import { unzlibSync } from "fflate";
import { HALT } from "../../z80/opcode-bytes.ts";
import { BANK_ORDER, BANK_SIZE } from "../memory-map.ts";
import { Reader, startsWith, wordBytes } from "./reader.ts";
import { checkPlus3Paging, interruptMode, notEmulated, resumeAddress } from "./snapshot.ts";
import { as128K, bankOf, blankImage, FormatError, frameLength, type MachineImage, ramOffset } from "./types.ts";

export const SZX_SIGNATURE = "ZXST";
const VERSION = [1, 4];
const PAIRS = ["af", "bc", "de", "hl", "af2", "bc2", "de2", "hl2", "ix", "iy", "sp", "pc"] as const;
const [MODEL_16K, MODEL_48K, MODEL_128K, MODEL_PLUS_2, MODEL_PENTAGON, MODEL_48K_NTSC] = [0, 1, 2, 3, 7, 15];
const RELATIVES: Readonly<Record<number, string>> = { 4: "a +2A", 5: "a +3", 6: "a +3e", 7: "a Pentagon" };
const NO_JOYSTICK = 8;

export function readSzx(bytes: Uint8Array): MachineImage {
  if (!startsWith(bytes, SZX_SIGNATURE))
    throw new FormatError(`this is not a .szx snapshot: it does not start with "${SZX_SIGNATURE}"`);
  const reader = new Reader(bytes, "the .szx header");
  const model = reader.bytes(8)[6];
  const is128K = model === MODEL_128K || model === MODEL_PLUS_2 || model in RELATIVES;
  if (!is128K && ![MODEL_16K, MODEL_48K, MODEL_48K_NTSC].includes(model))
    throw notEmulated("a Timex or another Spectrum clone");
  const image = is128K ? as128K(blankImage(), 0) : blankImage();
  if (model in RELATIVES) image.relative = RELATIVES[model];
  const banks = BANK_ORDER.slice(0, model === MODEL_16K ? 1 : image.ram.length / BANK_SIZE);
  const missing = new Set(["the registers", ...banks.map((bank) => `memory page ${bank}`)]);
  while (reader.left > 0) {
    const name = String.fromCharCode(...reader.bytes(4)).replace(/[^ -~]/g, "");
    reader.part = `the block "${name}"`;
    const block = new Reader(reader.bytes(reader.number(4)), reader.part);
    if (name === "SPCR") {
      image.border = block.byte() & 7;
      if (is128K) image.paging = block.byte();
      if (image.relative && model !== MODEL_PENTAGON) checkPlus3Paging(block.byte());
    }
    if (name === "KEYB" && block.byte() & 1) image.issue2 = true;
    if (name === "AY" && is128K)
      image.ay = { selected: block.bytes(2)[1] & 15, registers: Uint8Array.from(block.bytes(16)) };
    if (name === "Z80R" && missing.delete("the registers")) readRegisters(block, image);
    if (name === "RAMP") {
      const [flags, bank] = [block.word(), block.byte()];
      if (!missing.delete(`memory page ${bank}`)) continue;
      bankOf(image, bank).set(flags & 1 ? inflate(block) : block.bytes(BANK_SIZE));
    }
  }
  if (missing.size > 0) throw new FormatError(`the file is cut short: it ends before ${[...missing][0]}`);
  // Fuse leaves PC on a `halt` that is waiting.
  const { registers } = image;
  if (image.halted && image.ram[ramOffset(image, registers.pc)] === HALT) registers.pc = (registers.pc + 1) & 0xffff;
  return image;
}

export function writeSzx(image: MachineImage): Uint8Array {
  const { paging, ay, border } = image;
  const ascii = (text: string): Uint8Array => new TextEncoder().encode(text);
  const long = (value: number): number[] => [...wordBytes(value), ...wordBytes(value >> 16)];
  const block = (name: string, bytes: number[]): number[] => [...ascii(name), ...long(bytes.length), ...bytes];
  const registers = { ...image.registers, pc: resumeAddress(image) };
  // A `halt` in the ROM could not be found again, so it is left to run once more.
  const halted = image.halted && image.ram[ramOffset(image, registers.pc)] === HALT;
  const blocks = [
    block("Z80R", [
      ...PAIRS.flatMap((name) => wordBytes(registers[name])),
      ...[registers.i, registers.r, Number(image.iff1), Number(image.iff2), image.im, ...long(image.tState)],
      ...[0, Number(image.afterEi) | (Number(halted) << 1), ...wordBytes(registers.memptr)],
    ]),
    block("SPCR", [border, paging ?? 0, 0, border, ...long(0)]),
    block("KEYB", [...long(image.issue2 ? 1 : 0), NO_JOYSTICK]),
    ay ? block("AY\0\0", [0, ay.selected, ...ay.registers]) : [],
    ...BANK_ORDER.slice(0, image.ram.length / BANK_SIZE).map((bank) =>
      block("RAMP", [0, 0, bank, ...bankOf(image, bank)]),
    ),
  ];
  const model = paging === undefined ? MODEL_48K : MODEL_128K;
  return Uint8Array.from([...ascii(SZX_SIGNATURE), ...VERSION, model, 0, ...blocks.flat()]);
}

function readRegisters(block: Reader, image: MachineImage): void {
  const { registers } = image;
  for (const name of PAIRS) registers[name] = block.word();
  [registers.i, registers.r] = block.bytes(2);
  [image.iff1, image.iff2] = [block.byte() !== 0, block.byte() !== 0];
  image.im = interruptMode(block.byte());
  image.tState = block.number(4) % frameLength(image);
  const flags = block.bytes(2)[1];
  [image.afterEi, image.halted] = [(flags & 1) !== 0, (flags & 2) !== 0];
  if (block.left >= 2) registers.memptr = block.word();
}

function inflate(block: Reader): Uint8Array {
  let page: Uint8Array;
  try {
    page = unzlibSync(block.bytes(Math.min(block.left, 2 * BANK_SIZE)), { out: new Uint8Array(BANK_SIZE + 1) });
  } catch (error) {
    throw new FormatError(`the snapshot is damaged: a memory page does not unpack (${(error as Error).message})`);
  }
  if (page.length !== BANK_SIZE) throw new FormatError("the snapshot is damaged: a memory page does not unpack to 16K");
  return page;
}
