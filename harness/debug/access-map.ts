import type { Machine } from "../../cores/machine.ts";
import type { Observer } from "../emulator/observers.ts";

/** The cycles at which an address was last used; missing where it has not been. */
export interface Accesses {
  readAt?: number;
  writtenAt?: number;
  executedAt?: number;
}

export const BLOCK_UNITS = 256;
/** Half a million addresses. What a program touches beyond them is left off the map. */
const MOST_BLOCKS = 2048;
const [READ, WRITE, EXECUTE] = [0, 1, 2];

/** When each address was last read, written and executed. */
export class AccessMap implements Observer {
  /** By first address: three cycle counts an address, in the order of `Accesses`, and -1 for never. */
  readonly blocks = new Map<number, Float64Array>();
  private readonly machine: Machine;
  /** The block that each kind of access last fell in. */
  private readonly recent = [READ, WRITE, EXECUTE].map(() => ({
    start: -1,
    stamps: undefined as Float64Array | undefined,
  }));

  constructor(machine: Machine) {
    this.machine = machine;
  }

  at(address: number): Accesses {
    const offset = address % BLOCK_UNITS;
    const stamp = (kind: number): number | undefined => {
      const cycle = this.blocks.get(address - offset)?.[offset * 3 + kind] ?? -1;
      return cycle < 0 ? undefined : cycle;
    };
    return { readAt: stamp(READ), writtenAt: stamp(WRITE), executedAt: stamp(EXECUTE) };
  }

  execute(address: number): void {
    this.stamp(address, 1, EXECUTE);
  }

  read(address: number, size: number): void {
    this.stamp(address, size, READ);
  }

  write(address: number, size: number): void {
    this.stamp(address, size, WRITE);
  }

  private stamp(first: number, size: number, kind: number): void {
    const recent = this.recent[kind];
    const { cycles } = this.machine;
    for (let address = first; address < first + size; address++) {
      const offset = address & (BLOCK_UNITS - 1);
      if (address - offset !== recent.start) {
        recent.start = address - offset;
        if (!this.blocks.has(recent.start) && this.blocks.size < MOST_BLOCKS)
          this.blocks.set(recent.start, new Float64Array(BLOCK_UNITS * 3).fill(-1));
        recent.stamps = this.blocks.get(recent.start);
      }
      if (recent.stamps) recent.stamps[offset * 3 + kind] = cycles;
    }
  }
}
