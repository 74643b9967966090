/** What a Z80 does between instructions: it takes interrupts, waits in `halt`, and lets a probe look. */
import { PARITY } from "./alu.ts";
import { execute, step } from "./execute.ts";
import { enter } from "./transfers.ts";
import { After, SWAP, type Z80 } from "./z80.ts";

/** What the CPU reads when it asks who interrupted, and nothing answers. In mode 0 it runs as `rst 38h`. */
const IDLE_BUS = 0xff;

/**
 * The engine starts to optimise `execute` almost at once. That takes longer than a short run, and Node does not exit until it
 * is done. So the first instructions in a process are run by `step`.
 */
let coldSteps = 200_000;

/** Whether it has halted with nothing able to wake it. */
export function isDead(z: Z80): boolean {
  return z.halted === 1 && z.iff1 === 0;
}

/**
 * Runs until `z.t` reaches `until`, with the interrupt line active while `z.t` is below `interruptEnd`.
 * Returns false if a probe stopped it or it died.
 */
export function run(z: Z80, until: number, interruptEnd: number): boolean {
  while (z.t < until) {
    const requested = z.t < interruptEnd;
    if (requested && z.iff1 && z.after < After.EI) {
      interrupt(z);
    } else if (z.halted) {
      wait(z, until);
    } else {
      if (z.probe?.execute(z.pc)) return false;
      if (requested || z.probe) step(z);
      else if (coldSteps > 0) {
        coldSteps--;
        step(z);
      } else execute(z, until);
      if (isDead(z)) return false;
    }
  }
  return true;
}

function interrupt(z: Z80): void {
  // On an NMOS Z80, IFF2 is cleared before `ld a,i` or `ld a,r` has finished copying it.
  if (z.after === After.LD_A_IR) z.f &= ~PARITY;
  z.after = After.ORDINARY;
  z.iff1 = z.iff2 = z.halted = z.q = 0;
  z.refreshes++;
  z.t += 7;
  z.push(z.pc);
  const vector = (z.i << 8) | IDLE_BUS;
  enter(z, z.im === 2 ? z.read(vector) | (z.read((vector + 1) & 0xffff) << 8) : 0x38, 0);
}

/** A halted Z80 keeps fetching the byte after the `halt`, and ignores it. */
function wait(z: Z80, until: number): void {
  const { bus, pc } = z;
  if (pc < bus.delaysFrom || (pc ^ SWAP) >= bus.plainFrom) {
    const fetches = (until - z.t + 3) >> 2;
    z.refreshes += fetches;
    z.t += fetches * 4;
  }
  for (; z.t < until; z.refreshes++) z.t += bus.delay(pc, z.t) + 4;
}
