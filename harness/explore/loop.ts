/** What a loop does, as seen from a little of its running. */
import { MEMORY } from "../../cores/effects.ts";
import { effectsAt } from "../checks/plans.ts";
import { decodeAt } from "../emulator/decode.ts";
import type { Emulator } from "../emulator/emulator.ts";
import { isOwnCode } from "./tracer.ts";

export interface Loop {
  code: ReadonlySet<number>;
  /** Its lowest address in its outermost procedure, and the calls in progress there. */
  start: number;
  depth: number;
  makesCalls: boolean;
  /** It has a branch that always goes the same way. */
  hasExit: boolean;
  sleeps: boolean;
  /** How many addresses it reads. */
  reads: number;
  writes: boolean;
  /** Those whose values it uses. */
  registers: ReadonlySet<string>;
}

const WATCHED_INSTRUCTIONS = 50_000;
/** No instruction takes so many cycles, so a loop that does on average is asleep. */
const SLEEPING_CYCLES = 40;

/** Leaves the machine as it is. */
export function watchLoop(emulator: Emulator): Loop {
  const { cpu, lines, description } = emulator.machine;
  const { calls, pc } = lines ?? emulator.cpu;
  const steps = new Map<number, { depth: number; next: Set<number> }>();
  const reads = new Set<number>();
  let [count, writes, isOwn] = [0, false, false];
  let last: Set<number> | undefined;
  const cycles = emulator.speculate(description.clockHz, {
    takesLines: true,
    stopsAt: () => count >= WATCHED_INSTRUCTIONS,
    execute(address) {
      isOwn = isOwnCode(emulator, address);
      if (!isOwn) return;
      const step = steps.get(address) ?? { depth: calls.depth, next: new Set() };
      steps.set(address, step);
      last?.add(address);
      last = step.next;
      count++;
    },
    read: (address) => isOwn && reads.add(address),
    write() {
      writes ||= isOwn;
    },
  });
  if (steps.size === 0) steps.set(pc, { depth: calls.depth, next: new Set([pc]) });

  const code = new Set(steps.keys());
  const [start, { depth }] = [...steps].sort((a, b) => a[1].depth - b[1].depth || a[0] - b[0])[0];
  const makesCalls = [...steps.values()].some((step) => step.depth > depth);
  // Nothing is known of a line of Python, so it may well be waiting.
  if (!cpu)
    return { code, start, depth, makesCalls, hasExit: true, sleeps: true, reads: 0, writes, registers: new Set() };
  const effects = [...code].map((address) => effectsAt(emulator, address));
  const used = effects.flatMap(({ uses, copies }) => [...uses, ...copies.map(([, from]) => from)]);
  return {
    code,
    start,
    depth,
    makesCalls,
    hasExit: [...steps].some(([address, { next }]) => next.size === 1 && decodeAt(cpu, address).flow === "branch"),
    sleeps: count > 0 && cycles / count > SLEEPING_CYCLES,
    reads: reads.size,
    writes,
    registers: new Set(used.filter((name) => name !== MEMORY)),
  };
}
