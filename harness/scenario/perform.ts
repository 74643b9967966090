import { LIMITS } from "../../cores/limits.ts";
import { pathBeside } from "../../cores/support/files.ts";
import { keyNamed } from "../emulator/names.ts";
import { UsageError } from "../errors.ts";
import { encodePng } from "../output/picture.ts";
import { asserted, type Expectations, flatten } from "../spec/expectations.ts";
import { asList } from "../spec/fields.ts";
import type { Control } from "../spec/spec.ts";
import { expectationsIn, type Step } from "../spec/steps.ts";
import { check } from "./check.ts";
import { memoryEntry } from "./memory.ts";
import { callProcedure, setRegisters, stubProcedure } from "./procedures.ts";
import { StepFailed } from "./results.ts";
import type { Session } from "./session.ts";
import { budgetOf, runUntil } from "./waiting.ts";

const REPORTED_MISMATCHES = 8;

/** Takes a scenario's steps in turn. */
export class Performer {
  /** The step being taken, or the one that failed. */
  current: Step | undefined;
  private readonly session: Session;
  private readonly steps: readonly Step[];
  private readonly expectsFault: boolean;
  private readonly releasedAtMs = new Map<string, number>();
  private taken = 0;

  constructor(session: Session, steps: readonly Step[]) {
    this.session = session;
    this.steps = steps;
    this.expectsFault = expectationsIn(steps, asserted).some(
      ({ fault, status }) => fault !== undefined || status === "faulted",
    );
  }

  /** Throws `StepFailed`, or a `UsageError` where a step asks for something that the machine or program lacks. */
  async perform(steps = this.steps): Promise<void> {
    this.count();
    for (const step of steps) {
      this.current = step;
      if (this.session.host.breathe) await this.session.host.breathe();
      await this.take(step);
      const { fault } = this.session.emulator;
      if (fault && !this.expectsFault) {
        throw new StepFailed([
          { message: `the program faulted: ${fault.message}${fault.hint ? `; ${fault.hint}` : ""}`, path: [] },
        ]);
      }
    }
  }

  private async take({ action, file }: Step): Promise<void> {
    const { session } = this;
    const { emulator } = session;
    const { run, press, set, expect, repeat } = action;
    this.count();
    if (run?.until !== undefined) {
      const until = typeof run.until === "string" ? { label: run.until } : run.until;
      await runUntil(session, run, until, file.path);
      this.forgetChecked(until);
    } else if (run) await session.pass(budgetOf(run, 0));
    else if (expect) {
      // A picture that is waited for, ruled out or one of several is never the one to keep.
      if (typeof expect.picture === "string")
        session.host.writePicture?.(pathBeside(file.path, expect.picture), encodePng(emulator.frame()));
      const mismatches = [...check(expect, session, file.path)];
      if (mismatches.length > 0) throw new StepFailed(mismatches.slice(0, REPORTED_MISMATCHES));
      this.forgetChecked(expect);
    } else if (set) {
      const entries = Object.entries(set.memory ?? {}).map(([address, contents]) =>
        memoryEntry(emulator, address, contents, session.spec.legend),
      );
      for (const entry of entries) entry.write();
      setRegisters(emulator, Object.entries(set.registers ?? {}));
    } else if (typeof press === "object" && !Array.isArray(press)) {
      const control = this.control(press.key);
      for (let time = 0; time < (press.times ?? 1); time++)
        await this.tap({ ...control, hold: press.hold ?? control.hold });
    } else if (press !== undefined) for (const name of asList(press)) await this.tap(this.control(name));
    else if (action.type !== undefined) for (const key of action.type) await this.tap({ key });
    else if (action.hold !== undefined)
      for (const name of asList(action.hold)) emulator.keyDown(this.control(name).key);
    else if (action.release !== undefined)
      for (const name of asList(action.release)) emulator.keyUp(this.control(name).key);
    else if (action.input !== undefined) emulator.input(action.input);
    else if (action.remember !== undefined) session.remember(action.remember);
    else if (action.call !== undefined) await callProcedure(session, action.call);
    else if (action.stub) stubProcedure(session, action.stub);
    else if (repeat) for (let time = 0; time < repeat.times; time++) await this.perform(repeat.steps);
  }

  private control(name: string): Control {
    const { controls } = this.session.spec;
    return (Object.hasOwn(controls, name) && controls[name as keyof typeof controls]) || { key: name };
  }

  private async tap({ key: name, hold }: Control): Promise<void> {
    const { session } = this;
    const { emulator } = session;
    const { description } = emulator.machine;
    const key = keyNamed(description, name);
    const ms = hold ?? description.tapMs;
    this.count();
    // A program that polls can tell two taps from one only if the key is up between them.
    const stillUp = (this.releasedAtMs.get(key) ?? Number.NEGATIVE_INFINITY) + ms - emulator.ms;
    if (description.keyboard === "switches" && stillUp > 0) await session.pass({ ms: stillUp });
    emulator.keyDown(key);
    await session.pass({ ms });
    emulator.keyUp(key);
    this.releasedAtMs.set(key, emulator.ms);
  }

  private forgetChecked(expectations: Expectations): void {
    const all = flatten(expectations);
    if (all.some(({ sounds }) => sounds)) this.session.sounds = [];
    if (all.some(({ calls }) => calls)) this.session.calls = [];
  }

  private count(): void {
    if (++this.taken > LIMITS.scenarioSteps)
      throw new UsageError(`a scenario may take at most ${LIMITS.scenarioSteps} steps`);
  }
}
