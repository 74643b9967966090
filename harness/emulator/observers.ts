import type { Counter, Focus, Probe, Range } from "../../cores/cpu.ts";
import type { MachineEvent } from "../../cores/events.ts";
import type { Inline } from "../../cores/inline.ts";
import type { Machine } from "../../cores/machine.ts";
import type { Input } from "./inputs.ts";

/** Watches a run. Only `event` and `input` are free; any of the others puts the CPU on its slower path. */
export interface Observer {
  /** Asked before each instruction, except the one that the last stop was at. True ends the run as a `breakpoint`. */
  stopsAt?(address: number): boolean;
  /** @internal All the addresses that it cares for. Some CPUs then run faster, and may tell it of no other instruction. */
  onlyAt?: readonly number[];
  /** @internal With `onlyAt`: the memory that it cares for. It is told of an instruction that touches that, and of the next. */
  watches?: { reads: readonly Range[]; writes: readonly Range[] };
  /** @internal In the place of `onlyAt`: code of its own, for a CPU that translates. */
  inline?: Inline;
  /** @internal On a machine that has `lines` in the place of a CPU, it takes each line for an instruction. */
  takesLines?: boolean;
  /** The instruction at `address` is now certain to run. */
  execute?(address: number): void;
  read?(address: number, size: number): void;
  write?(address: number, size: number): void;
  /** @internal As in a `Probe`. */
  interrupt?(): void;
  /** @internal These two are a `Counter`'s. They cost far less than `execute` and `write`, and hear by `Emulator.flushCounts` at the latest. */
  ran?(address: number, times: number): void;
  /** @internal */
  wrote?(address: number, size: number): void;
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
  focus: Focus | undefined;
  private readonly machine: Machine;
  private all: readonly Observer[] = [];
  private probing: readonly Observer[] = [];
  private stoppers: readonly Observer[] = [];
  private counter: Counter | undefined;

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
    for (const observer of this.probing) observer.execute?.(address);
    return false;
  }

  read(address: number, size: number): void {
    for (const observer of this.probing) observer.read?.(address, size);
  }

  write(address: number, size: number): void {
    for (const observer of this.probing) observer.write?.(address, size);
  }

  interrupt(): void {
    for (const observer of this.probing) observer.interrupt?.();
  }

  flushCounts(): void {
    this.machine.cpu?.count?.(this.counter);
  }

  input(input: Input): void {
    for (const observer of this.all) observer.input?.(input);
  }

  use(observers: readonly Observer[]): void {
    this.all = observers;
    this.stoppers = observers.filter((each) => each.stopsAt);
    this.counter = counterOf(observers);
    this.flushCounts();
    const { cpu } = this.machine;
    const probing = observers.filter((each) => each.stopsAt || each.execute || each.read || each.write);
    if (this.counter && !cpu?.count) probing.push(countingProbe(this.counter));
    this.probing = probing;
    this.focus = focusOf(probing);
    const [lone] = probing;
    const simple = probing.length === 1 && !lone.stopsAt;
    cpu?.attach(!lone ? undefined : simple ? probeOf(lone, this.focus) : this);
    this.machine.lines?.attach(probing.some((each) => each.takesLines) ? this : undefined);
    const listeners = observers.filter((each) => each.event);
    const tellAll = (event: MachineEvent): void => {
      for (const listener of listeners) listener.event?.(event);
    };
    this.machine.listener = listeners.length > 0 ? tellAll : undefined;
  }
}

/** Nothing unless each says what it cares for. Translated code carries the code of one alone. */
function focusOf(probing: readonly Observer[]): Focus | undefined {
  const [unfocused, ...others] = probing.filter((each) => !each.onlyAt);
  if (others.length > 0 || (unfocused && !unfocused.inline)) return undefined;
  return {
    at: probing.flatMap((each) => each.onlyAt ?? []),
    reads: probing.flatMap((each) => each.watches?.reads ?? []),
    writes: probing.flatMap((each) => each.watches?.writes ?? []),
    inline: unfocused?.inline,
  };
}

function counterOf(observers: readonly Observer[]): Counter | undefined {
  // A user's observer does not know of these members, and may keep data under their names.
  const [runners, writers] = (["ran", "wrote"] as const).map((name) =>
    observers.flatMap((each) => (typeof each[name] === "function" ? each[name].bind(each) : [])),
  );
  if (runners.length + writers.length === 0) return undefined;
  return { ran: allOf(runners), wrote: writers.length > 0 ? allOf(writers) : undefined };
}

function allOf(listeners: readonly Counter["ran"][]): Counter["ran"] {
  if (listeners.length === 1) return listeners[0];
  return (address, amount) => {
    for (const listener of listeners) listener(address, amount);
  };
}

/** For a CPU that does not count by itself. */
function countingProbe({ ran, wrote }: Counter): Observer {
  return { execute: (address) => ran(address, 1), write: wrote };
}

/** A search replays millions of instructions to one observer, which is much quicker without the loops. */
function probeOf(observer: Observer, focus: Focus | undefined): Probe {
  const nothing = (): void => {};
  const execute = observer.execute?.bind(observer) ?? nothing;
  return {
    execute(address) {
      execute(address);
      return false;
    },
    read: observer.read?.bind(observer) ?? nothing,
    write: observer.write?.bind(observer) ?? nothing,
    interrupt: observer.interrupt?.bind(observer),
    focus,
  };
}
