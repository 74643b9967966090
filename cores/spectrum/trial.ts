/** Runs a program on a 48K for a while before time begins, to see whether it needs more than it was given. */
import { MISSED } from "./board.ts";
import { wordAt } from "./formats/reader.ts";
import type { PowerOn } from "./load.ts";
import { Spectrum } from "./machine.ts";
import { RAM_SIZE, RAM_START } from "./memory-map.ts";
import { FRAME_T_STATES } from "./timing.ts";

/** A tape with more on it than a 48K holds is given this many more frames, two minutes, in which to load. */
const LOADING_FRAMES = 6000;
const QUIET_FRAMES = 200;
const LAST_FRAMES = 25;
/** The built-in ROM's loop for a program that has come back is no longer than this. */
const IDLE_LOOP_SIZE = 4;

export interface Trial {
  pages: boolean;
  usesAy: boolean;
  faulted: boolean;
  /** The code that was called has come back to the built-in ROM. */
  returned: boolean;
  /** At the end it was still running code of its own, or had halted in it. */
  inOwnCode: boolean;
}

export function tryOut({ hardware, image }: PowerOn, frames: number): Trial {
  const cassette = hardware.cassette && { ...hardware.cassette, fastLoad: true };
  const machine = new Spectrum({ ...hardware, cassette }, image);
  const { board, cpu } = machine;
  const tapeBytes = cassette?.tape.reduce((sum, block) => sum + (block.kind === "data" ? block.bytes.length : 0), 0);
  let loadingLeft = (tapeBytes ?? 0) > RAM_SIZE ? LOADING_FRAMES : 0;
  let framesInRom = 0;
  for (let left = frames; left > 0 && machine.status === "running" && !(board.missed & MISSED.PAGING); ) {
    // Many programs wait for a key before they load or page the rest.
    machine.setKey("enter", frames - left > QUIET_FRAMES && left % 50 >= 40);
    machine.runUntil(machine.cycles + FRAME_T_STATES);
    framesInRom = cpu.pc < RAM_START ? framesInRom + 1 : 0;
    if (loadingLeft > 0 && machine.tape?.moving) loadingLeft--;
    else left--;
  }
  const pastReturn = cpu.pc - wordAt(image.ram, image.registers.sp - RAM_START);
  return {
    pages: (board.missed & MISSED.PAGING) !== 0,
    usesAy: (board.missed & MISSED.AY) !== 0,
    faulted: machine.status === "faulted",
    returned: cpu.pc < RAM_START && pastReturn >= 0 && pastReturn < IDLE_LOOP_SIZE,
    inOwnCode: framesInRom < (machine.status === "running" ? LAST_FRAMES : 1),
  };
}
