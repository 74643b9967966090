import type { Budget, Emulator } from "../emulator/emulator.ts";
import { compileExpression } from "../emulator/expression.ts";
import { finish, type Slices } from "../slices.ts";
import { AccessMap } from "./access-map.ts";
import type { Cause } from "./breakpoint-detector.ts";
import { type Breakpoint, type Place, type Trigger, triggerFor } from "./breakpoints.ts";
import { Moves, type Pause, type StepSize } from "./moves.ts";
import type { Cost, Location } from "./past.ts";
import { Profile } from "./profile.ts";

/** A move that is made in one call gives up after this much virtual time. */
const PATIENCE: Budget = { ms: 60_000 };

/** Breakpoints, stepping and going back, on any machine. Its breakpoints stop its own moves, not `emulator.run`. */
export class Debugger {
  readonly emulator: Emulator;
  /** The same moves for a caller that must stay responsive. Those forwards have no time limit. */
  readonly sliced: Moves;
  /** Present while they are being kept. */
  profile: Profile | undefined;
  map: AccessMap | undefined;
  private triggers: readonly Trigger[] = [];
  private detachProfile: (() => void) | undefined;
  private detachMap: (() => void) | undefined;

  constructor(emulator: Emulator) {
    this.emulator = emulator;
    this.sliced = new Moves(
      emulator,
      () => this.triggers,
      () => this.profile?.charge(),
    );
  }

  get breakpoints(): Breakpoint[] {
    return this.triggers.map(({ breakpoint }) => breakpoint);
  }

  /** Returns its argument, by which it is known from then on. */
  addBreakpoint(breakpoint: Breakpoint): Breakpoint {
    this.triggers = [...this.triggers, triggerFor(breakpoint, this.emulator)];
    return breakpoint;
  }

  removeBreakpoint(breakpoint: Breakpoint): void {
    this.triggers = this.triggers.filter((each) => each.breakpoint !== breakpoint);
  }

  continue(budget: Budget = PATIENCE): Pause {
    return this.drive(this.sliced.continue(budget), Number.POSITIVE_INFINITY);
  }

  stepInto(size?: StepSize): Pause {
    return this.drive(this.sliced.stepInto(size));
  }

  stepOver(size?: StepSize): Pause {
    return this.drive(this.sliced.stepOver(size));
  }

  stepOut(): Pause {
    return this.drive(this.sliced.stepOut());
  }

  stepFrame(): Pause {
    return this.drive(this.sliced.stepFrame());
  }

  runTo(place: Place): Pause {
    return this.drive(this.sliced.runTo(place));
  }

  stepBack(size?: StepSize): Pause {
    return finish(this.sliced.stepBack(size));
  }

  stepBackOver(size?: StepSize): Pause {
    return finish(this.sliced.stepBackOver(size));
  }

  stepBackFrame(): Pause {
    return finish(this.sliced.stepBackFrame());
  }

  reverseContinue(): Pause {
    return finish(this.sliced.reverseContinue());
  }

  seek(cycle: number): Pause {
    return finish(this.sliced.seek(cycle));
  }

  /** Undefined if nothing has written it since power-on. `seek` to its `cycle` to see it happen. */
  lastWrite(location: Location): Cause | undefined {
    return finish(this.sliced.lastWrite(location));
  }

  /** A number on a machine with a CPU to look into. On another, the guest's own language gives the value as text. */
  evaluate(expression: string): number | string {
    const { machine } = this.emulator;
    return !machine.cpu && machine.evaluate
      ? machine.evaluate(expression)
      : compileExpression(expression, this.emulator)();
  }

  /** What the next instruction will take. Undefined if a wait, an interrupt or a fault comes first. */
  nextCost(): Cost | undefined {
    let address: number | undefined;
    const cycles = this.emulator.speculate(1, { execute: (next) => (address ??= next) });
    return address === undefined || cycles === 0 ? undefined : { address, cycles };
  }

  lastCost(): Cost | undefined {
    return finish(this.sliced.lastCost());
  }

  /** Counts from now on. `sliced.review` can show it the past first. */
  startProfile(): Profile {
    this.stopProfile();
    this.profile = new Profile(this.emulator);
    this.detachProfile = this.emulator.observe(this.profile);
    return this.profile;
  }

  stopProfile(): void {
    this.detachProfile?.();
    this.profile = undefined;
  }

  startMap(): AccessMap {
    this.stopMap();
    this.map = new AccessMap(this.emulator.machine);
    this.detachMap = this.emulator.observe(this.map);
    return this.map;
  }

  stopMap(): void {
    this.detachMap?.();
    this.map = undefined;
  }

  private drive(move: Slices<Pause>, end = this.emulator.endOf(PATIENCE)): Pause {
    const { emulator } = this;
    for (let next = move.next(); ; ) {
      if (!next.done) next = move.next(end);
      if (!next.done && emulator.status === "input") next = move.return({ reason: "input" });
      if (!next.done && emulator.cycles >= end) next = move.return({ reason: "budget" });
      if (next.done) return next.value;
    }
  }
}
