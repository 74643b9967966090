import type { Probe } from "../../cores/cpu.ts";
import type { MachineEvent } from "../../cores/events.ts";
import type { Machine } from "../../cores/machine.ts";
import type { Input } from "./inputs.ts";

/** Watches a run. Only `event` and `input` are free; any of the others puts the CPU on its slower path. */
export interface Observer {
  /** Asked before each instruction, except the one that the last stop was at. True ends the run as a `breakpoint`. */
  stopsAt?(address: number): boolean;
  /** @internal Of one that has only `stopsAt`: all the addresses that it may stop at. Some CPUs then run faster. */
  onlyAt?: readonly number[];
  /** @internal On a machine that has `lines` in the place of a CPU, it takes each line for an instruction. */
  takesLines?: boolean;
  /** The instruction at `address` is now certain to run. */
  execute?(address: number): void;
  read?(address: number, size: number): void;
  write?(address: number, size: number): void;
  event?(event: MachineEvent): void;
  /** A key, text or an edit is about to reach the machine. */
  input?(input: Input): void;
}

/** Shares a machine's one probe and one listener among any number of observers. */
export class Observers implements Probe {
  /** An observer ended the last run. */
  stopped = false;
  /** A run that starts at this cycle is not stopped before its first instruction. */
  resumeAt = -1;
  onlyAt: readonly number[] | undefined;
  private readonly machine: Machine;
  private all: readonly Observer[] = [];
  private stoppers: readonly Observer[] = [];

  constructor(machine: Machine) {
    this.machine = machine;
  }

  /** Returns the function that removes it. */
  add(observer: Observer): () => void {
    this.use([...this.all, observer]);
    return () => this.use(this.all.filter((each) => each !== observer));
  }

  /** Hides what `action` does from all but the given observers, and from the console's echo. */
  only<Result>(observers: readonly Observer[], action: () => Result): Result {
    const { console } = this.machine;
    const [hidden, echo] = [this.all, console?.echo];
    this.use(observers);
    if (console) console.echo = undefined;
    try {
      return action();
    } finally {
      this.use(hidden);
      if (console) console.echo = echo;
    }
  }

  execute(address: number): boolean {
    if (this.stoppers.length > 0 && this.machine.cycles !== this.resumeAt) {
      for (const observer of this.stoppers) if (observer.stopsAt?.(address)) this.stopped = true;
      if (this.stopped) {
        this.resumeAt = this.machine.cycles;
        return true;
      }
    }
    for (const observer of this.all) observer.execute?.(address);
    return false;
  }

  read(address: number, size: number): void {
    for (const observer of this.all) observer.read?.(address, size);
  }

  write(address: number, size: number): void {
    for (const observer of this.all) observer.write?.(address, size);
  }

  input(input: Input): void {
    for (const observer of this.all) observer.input?.(input);
  }

  use(observers: readonly Observer[]): void {
    this.all = observers;
    this.stoppers = observers.filter((each) => each.stopsAt);
    const probing = observers.filter((each) => each.stopsAt || each.execute || each.read || each.write);
    const [lone] = probing;
    const simple = probing.length === 1 && !lone.stopsAt;
    this.onlyAt = probing.length === 1 ? lone.onlyAt : undefined;
    this.machine.cpu?.attach(!lone ? undefined : simple ? probeOf(lone) : this);
    this.machine.lines?.attach(probing.some((each) => each.takesLines) ? this : undefined);
    const listeners = observers.filter((each) => each.event);
    const tellAll = (event: MachineEvent): void => {
      for (const listener of listeners) listener.event?.(event);
    };
    this.machine.listener = listeners.length > 0 ? tellAll : undefined;
  }
}

/** A search replays millions of instructions to one observer, which is much quicker without the loops. */
function probeOf(observer: Observer): Probe {
  const nothing = (): void => {};
  const execute = observer.execute?.bind(observer) ?? nothing;
  return {
    execute(address) {
      execute(address);
      return false;
    },
    read: observer.read?.bind(observer) ?? nothing,
    write: observer.write?.bind(observer) ?? nothing,
  };
}
