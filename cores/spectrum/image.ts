/** Moves a machine's state to and from the form that snapshot files hold. */
import { After } from "../z80/cpu/z80.ts";
import { BORDER_BITS, type Board } from "./board.ts";
import type { MachineImage } from "./formats/types.ts";
import { RAM_START } from "./memory-map.ts";

export function imageOf(board: Board): MachineImage {
  const { cpu, memory, latch, model, hardware } = board;
  const { af, bc, de, hl, ix, iy, sp, pc, i, r, memptr } = cpu;
  const alternates = { af2: cpu.afAlt, bc2: cpu.bcAlt, de2: cpu.deAlt, hl2: cpu.hlAlt };
  return {
    registers: { af, bc, de, hl, ...alternates, ix, iy, sp, pc, i, r, memptr },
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
  const { af, bc, de, hl, af2, bc2, de2, hl2, ...singles } = image.registers;
  const { cpu } = board;
  cpu.restore({
    ...cpu.snapshot(),
    ...singles,
    afAlt: af2,
    bcAlt: bc2,
    deAlt: de2,
    hlAlt: hl2,
    iff1: Number(image.iff1),
    iff2: Number(image.iff2),
    im: image.im,
    halted: Number(image.halted),
    after: image.afterEi ? After.EI : After.ORDINARY,
    t: image.tState % board.model.timing.frameT,
  });
  Object.assign(cpu, { af, bc, de, hl });
  board.frameStart = 0 - cpu.t;
  board.latch = image.border & BORDER_BITS;
  board.memory.set(image.ram, RAM_START);
  board.loadExtras(image);
}
