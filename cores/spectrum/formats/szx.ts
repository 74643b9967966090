// .szx (zx-state): named blocks, of which the CPU's, the ULA's and the RAM's are read.
import { unzlibSync } from "fflate";
import { interruptMode, notFor48K, Reader, startsWith } from "./reader.ts";
import { blankImage, FormatError, FRAME_T_STATES, type MachineImage, RAM_START } from "./types.ts";

export const SZX_SIGNATURE = "ZXST";
const PAIRS = ["af", "bc", "de", "hl", "af2", "bc2", "de2", "hl2", "ix", "iy", "sp", "pc"] as const;
/** In address order. */
const PAGES = [5, 2, 0];
const PAGE_SIZE = 0x4000;
const [MODEL_16K, MODEL_48K, MODEL_48K_NTSC] = [0, 1, 15];
const TIMEX_MODELS = [8, 9, 12];
const HALT = 0x76;

export function readSzx(bytes: Uint8Array): MachineImage {
  if (!startsWith(bytes, SZX_SIGNATURE))
    throw new FormatError(`this is not a .szx snapshot: it does not start with "${SZX_SIGNATURE}"`);
  const reader = new Reader(bytes, "the .szx header");
  const model = reader.bytes(8)[6];
  if (![MODEL_16K, MODEL_48K, MODEL_48K_NTSC].includes(model))
    throw notFor48K(TIMEX_MODELS.includes(model) ? "a Timex" : "a 128K Spectrum");
  const image = blankImage();
  const missing = new Set([
    "the registers",
    ...PAGES.slice(0, model === MODEL_16K ? 1 : 3).map((page) => `memory page ${page}`),
  ]);
  while (reader.left > 0) {
    const name = String.fromCharCode(...reader.bytes(4)).replace(/[^ -~]/g, "");
    reader.part = `the block "${name}"`;
    const block = new Reader(reader.bytes(reader.number(4)), reader.part);
    if (name === "SPCR") image.border = block.byte() & 7;
    if (name === "Z80R" && missing.delete("the registers")) readRegisters(block, image);
    if (name === "RAMP") {
      const [flags, page] = [block.word(), block.byte()];
      if (!missing.delete(`memory page ${page}`)) continue;
      image.ram.set(flags & 1 ? inflate(block) : block.bytes(PAGE_SIZE), PAGES.indexOf(page) * PAGE_SIZE);
    }
  }
  if (missing.size > 0) throw new FormatError(`the file is cut short: it ends before ${[...missing][0]}`);
  // Fuse leaves PC on a `halt` that is waiting.
  const { registers } = image;
  if (image.halted && image.ram[registers.pc - RAM_START] === HALT) registers.pc = (registers.pc + 1) & 0xffff;
  return image;
}

function readRegisters(block: Reader, image: MachineImage): void {
  const { registers } = image;
  for (const name of PAIRS) registers[name] = block.word();
  [registers.i, registers.r] = block.bytes(2);
  [image.iff1, image.iff2] = [block.byte() !== 0, block.byte() !== 0];
  image.im = interruptMode(block.byte());
  image.tState = block.number(4) % FRAME_T_STATES;
  const flags = block.bytes(2)[1];
  [image.afterEi, image.halted] = [(flags & 1) !== 0, (flags & 2) !== 0];
  if (block.left >= 2) registers.memptr = block.word();
}

function inflate(block: Reader): Uint8Array {
  let page: Uint8Array;
  try {
    page = unzlibSync(block.bytes(Math.min(block.left, 2 * PAGE_SIZE)), { out: new Uint8Array(PAGE_SIZE + 1) });
  } catch (error) {
    throw new FormatError(`the snapshot is damaged: a memory page does not unpack (${(error as Error).message})`);
  }
  if (page.length !== PAGE_SIZE) throw new FormatError("the snapshot is damaged: a memory page does not unpack to 16K");
  return page;
}
