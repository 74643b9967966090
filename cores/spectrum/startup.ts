/** The states in which a ROM hands over to a program. They are reached by running the ROM, before time begins. */
import { bankOf, blankImage, type CodeBlock, type MachineImage } from "./formats/types.ts";
import { Spectrum } from "./machine.ts";
import { BANK_SIZE, RAM_START } from "./memory-map.ts";
import { ROM_START_CODE } from "./rom/rom.ts";
import { SYSTEM } from "./system-variables.ts";
import { FRAME_T_STATES, TIMING_48K } from "./timing.ts";

/** A ROM did not do what BASIC does. */
export class StartupError extends Error {}

/** Sinclair's BASIC takes under a hundred to test its RAM and start. */
const PATIENCE_FRAMES = 500;
/** Stands in for the program while BASIC starts. */
const PRINTER_BUFFER = 0x5b00;
/** The bit of FLAGS which says that LAST_K holds a key that has not been taken. */
const NEW_KEY = 0x20;

// Keywords are single characters, which every BASIC takes however it has them typed.
const [CLEAR, LOAD, RANDOMIZE, USR] = ["\xfd", "\xef", "\xf9", "\xc0"];

export function placeBlocks(image: MachineImage, blocks: readonly CodeBlock[]): void {
  for (const { address, bytes, bank } of blocks) {
    if (bank !== undefined && image.paging !== undefined) {
      bankOf(image, bank).set(bytes, address % BANK_SIZE);
    } else {
      const start = Math.max(address, RAM_START);
      image.ram.set(bytes.subarray(start - address, 0x10000 - address), start - RAM_START);
    }
  }
}

/** As `CLEAR clear: RANDOMIZE USR entry` leaves a machine. With no `basic`, our own ROM does the same work. */
export function calledFromBasic(basic: Uint8Array | undefined, entry: number, clear: number | undefined): MachineImage {
  const machine = basic ? bootedBasic(basic) : ownRomStarting(clear);
  if (basic) type(machine, `${clear === undefined ? "" : `${CLEAR}${clear}:`}${RANDOMIZE}${USR}${PRINTER_BUFFER}\r`);
  machine.cpu.attach({ execute: (address) => address === PRINTER_BUFFER, read() {}, write() {} });
  runFramesUntil(machine, "run RANDOMIZE USR", () => machine.cpu.pc === PRINTER_BUFFER);
  const image = machine.image();
  image.registers.pc = image.registers.bc = entry;
  // Just after the interrupt, so that the program's first instruction is the first to run.
  image.tState = TIMING_48K.interruptT;
  return image;
}

/** BASIC waiting for a line, or having just been given `LOAD ""`. */
export function basicPrompt(basic: Uint8Array, load: boolean): MachineImage {
  const machine = bootedBasic(basic);
  if (load) type(machine, `${LOAD}""\r`);
  return machine.image();
}

function ownRomStarting(clear: number | undefined): Spectrum {
  const image = blankImage();
  Object.assign(image.registers, { pc: ROM_START_CODE, hl: PRINTER_BUFFER, sp: clear ?? 0 });
  return new Spectrum({ kempston: false }, image);
}

/** Of a 128K's two ROMs, the second is the 48K's BASIC. */
function bootedBasic(rom: Uint8Array): Spectrum {
  const machine = new Spectrum({ rom: rom.subarray(-BANK_SIZE), kempston: false }, blankImage());
  const { cpu } = machine;
  runFramesUntil(machine, "start BASIC", () => cpu.register("iff1") === 1 && cpu.register("iy") === SYSTEM.ERR_NR);
  // Interrupts come on some frames before the screen is cleared and the editor listens.
  machine.runUntil(machine.cycles + 10 * FRAME_T_STATES);
  return machine;
}

/** Hands over each character as the keyboard routine would. The last is left for BASIC to take. */
function type(machine: Spectrum, text: string): void {
  const { cpu } = machine;
  for (const character of text) {
    runFramesUntil(machine, "take a key", () => (cpu.peek(SYSTEM.FLAGS) & NEW_KEY) === 0);
    cpu.poke(SYSTEM.LAST_K, character.charCodeAt(0));
    cpu.poke(SYSTEM.FLAGS, cpu.peek(SYSTEM.FLAGS) | NEW_KEY);
  }
}

function runFramesUntil(machine: Spectrum, what: string, done: () => boolean): void {
  for (let frames = 0; !done(); frames++) {
    if (frames === PATIENCE_FRAMES) throw new StartupError(`the ROM did not ${what} within ${frames} frames`);
    machine.runUntil((Math.floor(machine.cycles / FRAME_T_STATES) + 1) * FRAME_T_STATES);
  }
}
