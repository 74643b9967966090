import type { GuestWarning, HostCall, MachineEvent } from "../../cores/events.ts";
import { LIMITS } from "../../cores/limits.ts";
import type { Files } from "../../cores/support/files.ts";
import { Models, modelChecksIn } from "../analysis/models.ts";
import { StackGauge } from "../analysis/stack-gauge.ts";
import type { Budget, Emulator, Frame, Stop } from "../emulator/emulator.ts";
import { isPagedIn } from "../emulator/expression.ts";
import type { Input } from "../emulator/inputs.ts";
import { runToGoal } from "../emulator/run-to-goal.ts";
import { unknownName } from "../errors.ts";
import { mainName } from "../program/job.ts";
import type { Slices } from "../slices.ts";
import { flatten } from "../spec/expectations.ts";
import type { Rule, Spec } from "../spec/spec.ts";
import { expectationsIn, type Step } from "../spec/steps.ts";
import { checkRules } from "./always.ts";
import { Answers } from "./answers.ts";
import { EVENT_LIMIT } from "./check-events.ts";
import { refuseBadPatterns } from "./check-text.ts";
import { Trace } from "./code-rules.ts";

export interface StepSettings {
  /** For golden pictures. */
  files: Files;
  /** Given, an `expect` step writes its golden picture before it is compared, so `files` must then have it. */
  writePicture?(path: string, png: Uint8Array): void;
  /** Called at each frame's end. */
  onFrame?(emulator: Emulator): void;
  /** For a random case: the model answer's results. */
  answers?: Answers;
}

export interface Screen {
  frame: Frame;
  cells: number[];
}

type SpecInUse = Pick<Spec, "job" | "provided" | "controls" | "legend">;

const KEPT_WARNINGS = 5;

/** One scenario's machine, and what its steps have gathered so far. */
export class ScenarioState {
  readonly emulator: Emulator;
  readonly spec: SpecInUse;
  readonly settings: StepSettings;
  sounds: string[] = [];
  calls: HostCall[] = [];
  /** A step has written to a register or to memory. */
  isEdited = false;
  /** Where `cycles` and `instructions` count from. */
  origin = { cycles: 0, instructions: 0 };
  /** The procedure that the last step called, until the program runs on. */
  lastCalled: number | undefined;
  /** What the first few calls to stubs were given and gave back, since the last `call` began. */
  stubbedCalls: string[] = [];
  readonly stack: StackGauge | undefined;
  readonly trace: Trace | undefined;
  readonly models: Models;
  readonly answers: Answers;
  /** The first few that differ. */
  readonly warnings: GuestWarning[] = [];
  private readonly rules: readonly Rule[];
  /** What to do in place of a procedure, by its address. */
  private readonly stubs = new Map<number, { bank?: number; action(): void }[]>();
  private readonly values = new Map<string, { value: number; comebacks: number }>();
  private readonly screens = new Map<string, Screen>();
  /** The cycle of the last stop before an instruction. */
  private stoppedAt = -1;
  /** The present wait gives up once the console has had so many characters. */
  private outputLimit = Number.POSITIVE_INFINITY;

  /** Gathering slows the machine, so only what the checks in `steps` will ask for is gathered. Throws `SourceErrors`. */
  constructor(
    emulator: Emulator,
    spec: SpecInUse,
    settings: StepSettings,
    steps: readonly Step[],
    rules: readonly Rule[] = [],
  ) {
    refuseBadPatterns(steps, rules);
    const wanted = [...expectationsIn(steps), ...rules.flatMap(({ expectations }) => flatten(expectations))];
    this.rules = rules;
    this.emulator = emulator;
    this.spec = spec;
    this.settings = settings;
    this.answers = settings.answers ?? new Answers([]);
    emulator.observe({ event: (event) => event.kind === "warning" && this.noteWarning(event) });
    if (wanted.some(({ edited }) => edited !== undefined))
      emulator.observe({ input: (input) => this.noteInput(input) });
    if (wanted.some(({ ran }) => ran) && emulator.machine.cpu) {
      this.trace = new Trace(emulator);
      emulator.observe(this.trace);
    }
    this.models = new Models(emulator, wanted.flatMap(modelChecksIn));
    if (wanted.some(({ sounds, calls }) => sounds || calls)) emulator.observe({ event: (event) => this.record(event) });
    if (wanted.some(({ stackDepth }) => stackDepth !== undefined) && emulator.machine.cpu) {
      this.stack = new StackGauge(emulator.cpu);
      emulator.observe(this.stack);
    }
  }

  /** Passes all of a budget, unless the program ends or waits for input. */
  pass(budget: Budget): Slices<Stop> {
    this.outputLimit = Number.POSITIVE_INFINITY;
    return this.passTo(this.emulator.endOf(budget));
  }

  /** A wait has a budget of output as well as one of time, since printing is slow for the host. */
  beginWait(): void {
    this.outputLimit = (this.emulator.machine.console?.written ?? 0) + LIMITS.waitCharacters;
  }

  get printedTooMuch(): boolean {
    return (this.emulator.machine.console?.written ?? 0) > this.outputLimit;
  }

  /** The spec or the scenario gave this file, so it is not the program's own work. */
  isProvided(file: string): boolean {
    const { job } = this.emulator;
    return (
      file !== mainName(job) && (this.spec.provided.has(file) || job.files.get(file) !== this.spec.job.files.get(file))
    );
  }

  /** Ends early with `breakpoint` when the instruction at one of the `goals` is next, and with `halted` if none ever can be. */
  *passTo(target: number, goals: readonly number[] = []): Slices<Stop> {
    const { emulator, settings } = this;
    this.lastCalled = undefined;
    if (this.leaveStubs(goals)) return { reason: "breakpoint" };
    let frameEnd = 0;
    return yield* runToGoal(emulator, {
      end: target,
      arrived: goals.length === 0 ? undefined : (next) => goals.includes(next),
      onlyAt: goals,
      beginSlice: () => {
        frameEnd = emulator.endOf({ frames: 1 });
        return frameEnd;
      },
      carriesOn: ({ reason }) => {
        if (reason === "breakpoint") {
          this.stoppedAt = emulator.cycles;
          return !goals.includes(emulator.cpu.pc) && !this.leaveStubs(goals);
        }
        if (emulator.cycles >= frameEnd) settings.onFrame?.(emulator);
        // A program that exits or waits for input never finishes its frame.
        if (emulator.cycles >= frameEnd || reason === "exited" || reason === "input") checkRules(this.rules, this);
        if (this.printedTooMuch && emulator.cycles >= frameEnd) return false;
        return reason === "budget" || (reason === "halted" && goals.length === 0);
      },
    });
  }

  stub({ address, bank }: { address: number; bank?: number }, action: () => void): void {
    if (!this.stubs.has(address))
      this.emulator.observe({
        stopsAt: (next) => next === address && this.stubAt(next) !== undefined,
        onlyAt: [address],
      });
    this.stubs.set(address, [
      { bank, action },
      ...(this.stubs.get(address) ?? []).filter((each) => each.bank !== bank),
    ]);
  }

  private stubAt(address: number): (() => void) | undefined {
    return this.stubs.get(address)?.find(({ bank }) => isPagedIn(bank, address, this.emulator))?.action;
  }

  /** Begins a fresh record of costs and events. */
  startMeasuring(): void {
    this.origin = { cycles: this.emulator.cycles, instructions: this.emulator.instructions };
    this.sounds = [];
    this.calls = [];
    this.stubbedCalls = [];
    this.stack?.reset();
    this.trace?.restart();
    this.models.restart();
  }

  /** Notes an expression's value, and returns the one that was last noted in this play. */
  exchange(expression: string, value: number): number | undefined {
    const { comebacks } = this.emulator;
    const last = this.values.get(expression);
    this.values.set(expression, { value, comebacks });
    return last?.comebacks === comebacks ? last.value : undefined;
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
    throw unknownName(`no step has remembered \`${name}\``, name, this.screens.keys());
  }

  /**
   * Runs the stubs that the program has stopped at. True if that leads to one of the `goals`, which no observer can see:
   * a stub takes no time, and observers are not asked twice in one cycle.
   */
  private leaveStubs(goals: readonly number[]): boolean {
    while (this.stoppedAt === this.emulator.cycles) {
      const { cpu } = this.emulator;
      const { depth } = cpu.calls;
      this.stubAt(cpu.pc)?.();
      if (cpu.calls.depth >= depth) return false;
      if (goals.includes(cpu.pc)) return true;
    }
    return false;
  }

  private noteInput({ kind }: Input): void {
    if (kind === "register" || kind === "memory") this.isEdited = true;
  }

  private noteWarning(warning: GuestWarning): void {
    const { warnings } = this;
    if (warnings.length < KEPT_WARNINGS && !warnings.some(({ message }) => message === warning.message))
      warnings.push(warning);
  }

  private record(event: MachineEvent): void {
    if (event.kind === "call" && this.calls.length < EVENT_LIMIT) this.calls.push(event);
    else if (event.kind === "play" && this.sounds.length < EVENT_LIMIT) this.sounds.push(event.name);
    else if (event.kind === "speaker" && event.source !== undefined) {
      // A tape's noise is not the program's sound.
      if (event.source !== "tape" && !this.sounds.includes(event.source)) this.sounds.push(event.source);
    } else if ((event.kind === "speaker" || event.kind === "tone") && this.sounds.at(-1) !== "speaker")
      this.sounds.push("speaker");
  }
}
