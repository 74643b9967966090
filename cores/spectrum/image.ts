/** Moves a machine's state to and from the form that snapshot files hold. */
import { After } from "../z80/cpu/z80.ts";
import { BORDER_BITS, type Board } from "./board.ts";
import { type MachineImage, REGISTER_NAMES, registersFrom } from "./formats/types.ts";
import { RAM_START } from "./memory-map.ts";

export function imageOf(board: Board): MachineImage {
  const { cpu, memory, latch, model, hardware } = board;
  return {
    registers: registersFrom((name) => cpu[name]),
    iff1: cpu.iff1 === 1,
    iff2: cpu.iff2 === 1,
    im: cpu.im,
    halted: cpu.halted === 1,
    afterEi: cpu.after >= After.EI,
    border: latch & BORDER_BITS,
    tState: cpu.t,
    ram: memory.slice(RAM_START, model.ramEnd),
    ...(hardware.issue2 && { issue2: true }),
    ...board.extrasImage(),
  };
}

/** For a board at power-on. Its cycles count from the moment of the image. */
export function loadImage(board: Board, image: MachineImage): void {
  const { cpu } = board;
  // `| 0` keeps a field a small integer, which the CPU's speed depends on.
  for (const name of REGISTER_NAMES) cpu[name] = image.registers[name] | 0;
  cpu.iff1 = Number(image.iff1);
  cpu.iff2 = Number(image.iff2);
  cpu.im = image.im | 0;
  cpu.halted = Number(image.halted);
  cpu.after = image.afterEi ? After.EI : After.ORDINARY;
  cpu.t = (image.tState % board.model.timing.frameT) | 0;
  board.frameStart = 0 - cpu.t;
  board.latch = image.border & BORDER_BITS;
  board.memory.set(image.ram, RAM_START);
  board.loadExtras(image);
}
