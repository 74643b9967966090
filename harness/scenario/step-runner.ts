import { LIMITS } from "../../cores/limits.ts";
import { pathBeside } from "../../cores/support/files.ts";
import { keyNamed } from "../emulator/names.ts";
import { UsageError, withHint } from "../errors.ts";
import { encodePng } from "../output/picture.ts";
import { finishInTurns, type Slices } from "../slices.ts";
import { asserted, type Expectations, flatten } from "../spec/expectations.ts";
import { asList } from "../spec/fields.ts";
import type { Actions } from "../spec/schema.ts";
import type { Control } from "../spec/spec.ts";
import { expectationsIn, type Step } from "../spec/steps.ts";
import { check } from "./check.ts";
import { memoryEntry } from "./memory.ts";
import { callProcedure, runStartUpCode, stubProcedure } from "./procedures.ts";
import { setRegisters } from "./registers.ts";
import { StepFailed } from "./results.ts";
import type { ScenarioState } from "./state.ts";
import { budgetOf, runUntil } from "./waiting.ts";

const REPORTED_MISMATCHES = 8;

/** Takes a scenario's steps in turn. */
export class StepRunner {
  /** The step being taken, or the one that failed. */
  current: Step | undefined;
  private readonly state: ScenarioState;
  private readonly steps: readonly Step[];
  private readonly expectsFault: boolean;
  private readonly releasedAtMs = new Map<string, number>();
  private taken = 0;

  constructor(state: ScenarioState, steps: readonly Step[]) {
    this.state = state;
    this.steps = steps;
    this.expectsFault = expectationsIn(steps, asserted).some(
      ({ fault, status }) => fault !== undefined || status === "faulted",
    );
  }

  /** Throws `StepFailed`, or a `UsageError` where a step asks for something that the machine or program lacks. */
  run(signal?: AbortSignal): Promise<void> {
    return finishInTurns(this.takeAll(this.steps), { signal });
  }

  private *takeAll(steps: readonly Step[]): Slices<void> {
    this.count();
    for (const step of steps) {
      this.current = step;
      // Steps may take no virtual time, and still be many.
      yield;
      yield* this.take(step);
      const { fault } = this.state.emulator;
      if (fault && !this.expectsFault) {
        throw new StepFailed([{ message: withHint(`the program faulted: ${fault.message}`, fault.hint), path: [] }]);
      }
    }
  }

  private *take({ action, file }: Step): Slices<void> {
    const { state } = this;
    const { emulator } = state;
    const { run, press, set, call, expect, repeat } = action;
    this.count();
    if (emulator.instructions === 0 && (set || call !== undefined)) yield* runStartUpCode(state);
    if (set) this.set(set);
    else if (call !== undefined) yield* callProcedure(state, call);
    else if (expect) this.expect(expect, file.path);
    else if (run?.until !== undefined) {
      const until = typeof run.until === "string" ? { label: run.until } : run.until;
      yield* runUntil(state, run, until, file.path);
      this.forgetChecked(until);
    } else if (run) yield* state.pass(budgetOf(run, 0));
    else if (typeof press === "object" && !Array.isArray(press)) {
      const control = this.control(press.key);
      for (let time = 0; time < (press.times ?? 1); time++)
        yield* this.tap({ ...control, hold: press.hold ?? control.hold });
    } else if (press !== undefined) for (const name of asList(press)) yield* this.tap(this.control(name));
    else if (action.type !== undefined) for (const key of action.type) yield* this.tap({ key });
    else if (action.hold !== undefined)
      for (const name of asList(action.hold)) emulator.keyDown(this.control(name).key);
    else if (action.release !== undefined)
      for (const name of asList(action.release)) emulator.keyUp(this.control(name).key);
    else if (action.input !== undefined) emulator.input(action.input);
    else if (typeof action.tape === "string") emulator.tape(action.tape);
    else if (action.tape) emulator.tape("rewind", action.tape.rewind);
    else if (action.remember !== undefined) state.remember(action.remember);
    else if (action.stub) stubProcedure(state, action.stub);
    else if (repeat) for (let time = 0; time < repeat.times; time++) yield* this.takeAll(repeat.steps);
  }

  private set({ memory, registers }: Actions["set"]): void {
    const { emulator, spec } = this.state;
    if (memory) {
      const entries = Object.keys(memory).map((address) =>
        memoryEntry(emulator, address, memory[address], spec.legend),
      );
      for (const entry of entries) entry.write();
    }
    if (registers) setRegisters(emulator, Object.entries(registers));
  }

  private expect(expectations: Expectations, specPath: string): void {
    const { state } = this;
    const { emulator } = state;
    // A picture that is waited for, ruled out or one of several is never the one to keep.
    if (typeof expectations.picture === "string")
      state.settings.writePicture?.(pathBeside(specPath, expectations.picture), encodePng(emulator.frame()));
    const mismatches = [...check(state.answers.inExpectations(emulator, expectations), state, specPath)];
    if (mismatches.length > 0) throw new StepFailed(mismatches.slice(0, REPORTED_MISMATCHES));
    this.forgetChecked(expectations);
  }

  private control(name: string): Control {
    const { controls } = this.state.spec;
    return (Object.hasOwn(controls, name) && controls[name as keyof typeof controls]) || { key: name };
  }

  private *tap({ key: name, hold }: Control): Slices<void> {
    const { state } = this;
    const { emulator } = state;
    const { description } = emulator.machine;
    const key = keyNamed(description, name);
    const ms = hold ?? description.tapMs;
    this.count();
    // A program that polls can tell two taps from one only if the key is up between them.
    const stillUp = (this.releasedAtMs.get(key) ?? Number.NEGATIVE_INFINITY) + ms - emulator.ms;
    if (description.keyboard === "switches" && stillUp > 0) yield* state.pass({ ms: stillUp });
    emulator.keyDown(key);
    yield* state.pass({ ms });
    emulator.keyUp(key);
    this.releasedAtMs.set(key, emulator.ms);
  }

  private forgetChecked(expectations: Expectations): void {
    const all = flatten(expectations);
    if (all.some(({ sounds }) => sounds)) this.state.sounds = [];
    if (all.some(({ calls }) => calls)) this.state.calls = [];
  }

  private count(): void {
    if (++this.taken > LIMITS.scenarioSteps)
      throw new UsageError(`a scenario may take at most ${LIMITS.scenarioSteps} steps`);
  }
}
