import type { Machine } from "../../cores/machine.ts";
import type { Observer } from "../emulator/observers.ts";
import type { FileLine } from "../program/file-line.ts";
import type { Breakpoint, Trigger } from "./breakpoints.ts";

/** The instruction that began at `cycle`. Without an `address` it was a key, text or an edit. */
export interface Cause {
  cycle: number;
  address?: number;
  /** On a machine without addresses: the line that did it, and then the lines that called that one. */
  lines?: FileLine[];
}

export interface Hit {
  breakpoint: Breakpoint;
  cause: Cause;
}

const OUTSIDE = -1;

/** Notices breakpoints as a machine runs. Moves forwards and searches backwards differ only in what they do then. */
export class BreakpointDetector {
  /** The latest. */
  hit: Hit | undefined;
  private readonly machine: Machine;
  private readonly before: number;
  private readonly byAddress = new Map<number, Trigger[]>();
  /** Rules out most addresses, by their low bits, faster than the map can. */
  private readonly sieve = new Uint8Array(4096);
  private readonly reads: Trigger[];
  private readonly writes: Trigger[];
  private readonly values: { trigger: Trigger; read: () => number; last: number }[];
  /** By the instruction in progress. Their conditions are asked once it is over. */
  private readonly touched: Trigger[] = [];
  private cycle: number;
  private address = OUTSIDE;

  /** What is done at cycle `before` or later does not count. */
  constructor(machine: Machine, triggers: readonly Trigger[], before = Number.POSITIVE_INFINITY) {
    this.machine = machine;
    this.before = before;
    this.cycle = machine.cycles;
    if (machine.status === "input") this.address = machine.cpu?.pc ?? OUTSIDE;
    for (const trigger of triggers) {
      for (const address of trigger.addresses ?? []) {
        this.byAddress.set(address, [...(this.byAddress.get(address) ?? []), trigger]);
        this.sieve[address & 4095] = 1;
      }
    }
    this.reads = triggers.filter(({ reads }) => reads);
    this.writes = triggers.filter(({ writes }) => writes);
    this.values = triggers.flatMap((trigger) =>
      trigger.value ? [{ trigger, read: trigger.value, last: trigger.value() }] : [],
    );
  }

  /** Stops before the instruction at a breakpoint, and after one that sets off a watchpoint. */
  stopper(): Observer {
    return {
      ...this.accesses(),
      stopsAt: (address) => {
        this.settle();
        if (!this.hit) this.arrive(address);
        return this.hit !== undefined;
      },
      execute: (address) => this.begin(address),
    };
  }

  /** Lets the machine run on, and remembers the last hit. */
  recorder(): Observer {
    return {
      ...this.accesses(),
      execute: (address) => {
        this.settle();
        this.arrive(address);
        this.begin(address);
      },
    };
  }

  /** Looks at what the last instruction did. Call it when a run ends, since no other instruction follows. */
  settle(): void {
    if (this.touched.length > 0) for (const trigger of this.touched.splice(0)) this.fire(trigger);
    if (this.values.length > 0) this.compare();
  }

  private compare(): void {
    for (const watched of this.values) {
      const value = watched.read();
      if (Object.is(value, watched.last)) continue;
      watched.last = value;
      this.fire(watched.trigger);
    }
  }

  private accesses(): Observer {
    return {
      takesLines: true,
      // A value may change at any instruction.
      onlyAt: this.values.length > 0 ? undefined : [...this.byAddress.keys()],
      watches: {
        reads: this.reads.flatMap(({ reads }) => reads ?? []),
        writes: this.writes.flatMap(({ writes }) => writes ?? []),
      },
      read: this.reads.length > 0 ? (address, size) => this.touch(this.reads, address, size) : undefined,
      write: (address, size) => this.touch(this.writes, address, size),
      input: () => {
        this.settle();
        // An instruction that waits for input is still in progress.
        if (this.machine.status !== "input") this.begin(OUTSIDE);
      },
    };
  }

  private touch(triggers: readonly Trigger[], address: number, size: number): void {
    for (const trigger of triggers) {
      const range = trigger.reads ?? trigger.writes;
      if (range && address < range.end && address + size > range.start && !this.touched.includes(trigger))
        this.touched.push(trigger);
    }
  }

  private arrive(address: number): void {
    if (this.sieve[address & 4095] === 0) return;
    const trigger = this.byAddress.get(address)?.find(({ holds }) => !holds || holds());
    if (trigger) this.hit = { breakpoint: trigger.breakpoint, cause: { cycle: this.machine.cycles, address } };
  }

  private begin(address: number): void {
    this.cycle = this.machine.cycles;
    this.address = address;
  }

  private fire({ breakpoint, holds }: Trigger): void {
    const { cycle, address } = this;
    if (cycle < this.before && (!holds || holds()))
      this.hit = { breakpoint, cause: address === OUTSIDE ? { cycle } : { cycle, address } };
  }
}
