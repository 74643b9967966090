import type { HostCall, MachineEvent } from "../../cores/events.ts";
import type { Files } from "../../cores/files.ts";
import { didYouMean } from "../../cores/suggest.ts";
import { type ModelCheck, Models } from "../analysis/models.ts";
import type { Budget, Emulator, Frame, Stop } from "../emulator.ts";
import { UsageError } from "../errors.ts";
import type { Spec } from "../spec/spec.ts";
import { StackGauge } from "../stack-gauge.ts";

export interface ScenarioHost {
  /** For golden pictures. */
  files: Files;
  /** Given, golden pictures are written instead of compared. */
  writePicture?(path: string, png: Uint8Array): void;
  /** Called at each frame's end. A page returns a promise now and then, to stay responsive, or throws to stop. */
  onFrame?(emulator: Emulator): Promise<void> | void;
}

export interface Screen {
  frame: Frame;
  cells: number[];
}

/** What the scenario's checks will ask for. Each slows the machine, so none is gathered otherwise. */
interface Needs {
  events: boolean;
  stack: boolean;
  models: readonly ModelCheck[];
}

/** Events kept between two checks. A program that makes more is in a loop, and the first ones tell why. */
const EVENT_LIMIT = 100_000;

/** One scenario's machine, and what its steps have gathered so far. */
export class Session {
  readonly emulator: Emulator;
  readonly spec: Spec;
  readonly host: ScenarioHost;
  sounds: string[] = [];
  calls: HostCall[] = [];
  /** Where `cycles` and `instructions` count from. */
  origin = { cycles: 0, instructions: 0 };
  /** The procedure that the last step called, until the program runs on. */
  lastCalled: number | undefined;
  /** What the first few calls to stubs were given and gave back, since the last `call` began. */
  stubbedCalls: string[] = [];
  readonly stack: StackGauge | undefined;
  readonly models: Models;
  /** What to do in place of a procedure, by its address. */
  private readonly stubs = new Map<number, () => void>();
  private readonly screens = new Map<string, Screen>();

  constructor(emulator: Emulator, spec: Spec, host: ScenarioHost, needs: Needs) {
    this.emulator = emulator;
    this.spec = spec;
    this.host = host;
    this.models = new Models(emulator, needs.models);
    if (needs.events) emulator.observe({ event: (event) => this.record(event) });
    if (needs.stack && emulator.machine.cpu) {
      this.stack = new StackGauge(emulator.cpu);
      emulator.observe(this.stack);
    }
  }

  /** Passes all of a budget, unless the program ends or waits for input. */
  pass(budget: Budget): Promise<Stop> {
    return this.passTo(this.emulator.endOf(budget));
  }

  /** Ends early with `breakpoint` when the instruction at `address` is next, and with `halted` if it never can be. */
  async passTo(target: number, address?: number): Promise<Stop> {
    const { emulator } = this;
    this.lastCalled = undefined;
    const remove = address === undefined ? undefined : emulator.observe({ stopsAt: (next) => next === address });
    try {
      for (;;) {
        const frameEnd = emulator.endOf({ frames: 1 });
        const stop = emulator.runTo(Math.min(target, frameEnd));
        if (stop.reason === "breakpoint") {
          const { pc } = emulator.cpu;
          this.stubs.get(pc)?.();
          if (pc === address) return stop;
        } else {
          if (this.host.onFrame && emulator.cycles >= frameEnd) await this.host.onFrame(emulator);
          const timePasses = stop.reason === "budget" || (stop.reason === "halted" && address === undefined);
          if (!timePasses || (target <= frameEnd && emulator.cycles >= Math.floor(target))) return stop;
        }
      }
    } finally {
      remove?.();
    }
  }

  stub(address: number, action: () => void): void {
    if (this.stubs.size === 0) this.emulator.observe({ stopsAt: (next) => this.stubs.has(next) });
    this.stubs.set(address, action);
  }

  /** Begins a fresh record of costs and events. */
  startMeasuring(): void {
    this.origin = { cycles: this.emulator.cycles, instructions: this.emulator.instructions };
    this.sounds = [];
    this.calls = [];
    this.stubbedCalls = [];
    this.stack?.reset();
    this.models.restart();
  }

  remember(name: string): void {
    const { grid } = this.emulator.machine.display;
    const cells = grid
      ? Array.from({ length: grid.columns * grid.rows }, (_, at) =>
          grid.cell(at % grid.columns, Math.floor(at / grid.columns)),
        )
      : [];
    this.screens.set(name, { frame: this.emulator.frame(), cells });
  }

  recall(name: string): Screen {
    const screen = this.screens.get(name);
    if (screen) return screen;
    const hint = didYouMean(name, this.screens.keys());
    throw new UsageError(`no step has remembered \`${name}\`${hint ? `; ${hint}` : ""}`);
  }

  private record(event: MachineEvent): void {
    if (event.kind === "call" && this.calls.length < EVENT_LIMIT) this.calls.push(event);
    else if (event.kind === "play" && this.sounds.length < EVENT_LIMIT) this.sounds.push(event.name);
    else if ((event.kind === "speaker" || event.kind === "tone") && this.sounds.at(-1) !== "speaker")
      this.sounds.push("speaker");
  }
}
