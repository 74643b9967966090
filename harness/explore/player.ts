/** Makes moves on a machine, and on the model answer's beside it, and says when a play has come to an end. */

import { NO_FILES } from "../../cores/support/files.ts";
import { Emulator } from "../emulator/emulator.ts";
import { compileExpression } from "../emulator/expression.ts";
import { applyInput, type Input } from "../emulator/inputs.ts";
import { checkRules, RuleBroken } from "../scenario/always.ts";
import { holds } from "../scenario/check.ts";
import { ScenarioState } from "../scenario/state.ts";
import { addressesWaitedFor } from "../scenario/waiting.ts";
import { finish } from "../slices.ts";
import type { Rule } from "../spec/spec.ts";
import { YamlFile } from "../spec/yaml-file.ts";
import { mix } from "./dice.ts";
import { Camera, hashOf, lookOf, outputOf } from "./looks.ts";
import type { Ending, Path, Quest } from "./quest.ts";
import { type Repertoire, repertoireOf } from "./repertoire.ts";
import { runSetup } from "./setup.ts";

/** Two right programs may draw the same thing at slightly different times. A difference must last this long. */
export const SETTLING_FRAMES = 30;

/** What a frame and an instruction cost. A machine with no CPU to look into counts the bytecodes of an interpreter. */
const EFFORTS = { cpu: { frame: 200, instruction: 1 }, interpreter: { frame: 20_000, instruction: 10 } };
const [RULE_EFFORT, FULL_LOOK_EFFORT] = [1500, 40_000];

const OVER: Ending = { kind: "over", id: "over", message: "the program has ended" };
export const HALTED: Ending = { kind: "over", id: "halted", message: "the program has halted" };
const GOAL: Ending = { kind: "goal", id: "goal", message: "the goal is reached" };

/**
 * How closely a move is watched. Faults and the goal always are. `frames`: the rules after each frame, and all that the
 * model answer shows. `moves`: the rules at the move's end, and a sample of the model's screen. `faults`: nothing more.
 */
export type Care = "frames" | "moves" | "faults";

export class Player {
  readonly quest: Quest;
  readonly emulator: Emulator;
  readonly model: Emulator | undefined;
  readonly repertoire: Repertoire;
  /** Set by the move that ends the play. */
  ending: Ending | undefined;
  /** Given, inputs are logged for a recording, and this gathers the cycles at which frames ended. It cannot go back then. */
  frameEnds: Set<number> | undefined;
  /** What all moves so far have cost, roughly in instructions. Unlike time, it is the same on every run. */
  effort = 0;
  /** That all moves so far have run. */
  instructions = 0;
  /** Comes back to the start of every play, which is the end of the spec's setup. */
  readonly restart: () => void;
  /** How many inputs the setup gave, and the cycle that it ran to. */
  readonly setup: { inputs: number; target: number };
  private readonly powerOn: () => void;
  private readonly state: ScenarioState;
  private readonly cameras: readonly Camera[];
  private readonly rules: readonly Rule[];
  private readonly goalAddresses: readonly number[];
  private readonly expression: (() => number) | undefined;

  static async start(quest: Quest): Promise<Player> {
    const emulator = await Emulator.start(quest.spec.job);
    const model = quest.model && (await Emulator.start(quest.model));
    const powerOn = emulator.mark();
    await runSetup(emulator, quest);
    if (model) await runSetup(model, quest);
    return new Player(quest, emulator, model, powerOn);
  }

  private constructor(quest: Quest, emulator: Emulator, model: Emulator | undefined, powerOn: () => void) {
    const { spec, rules, reach, maximize } = quest;
    const file = new YamlFile(spec.path, "");
    this.quest = quest;
    this.emulator = emulator;
    this.model = model;
    this.repertoire = repertoireOf(emulator, spec.controls);
    this.cameras = [emulator, model ?? emulator].map((each) => new Camera(each));
    this.rules = rules.map((expectations, index) => ({ file, path: [index], expectations }));
    const watched = [...rules, ...(reach ? [reach] : [])];
    const steps = watched.map((expect) => ({ file, path: [], variables: {}, callers: [], action: { expect } }));
    this.state = new ScenarioState(emulator, spec, { files: NO_FILES }, steps);
    this.goalAddresses = addressesWaitedFor(reach ?? {}, emulator);
    const { machine } = emulator;
    if (maximize !== undefined)
      this.expression = machine.evaluate
        ? () => Number(machine.evaluate?.(maximize))
        : compileExpression(maximize, emulator);
    this.state.isEdited = quest.setup.some(({ set }) => set);
    this.powerOn = powerOn;
    this.setup = { inputs: emulator.timeline.inputs.length, target: emulator.endOf({ cycles: 0 }) };
    this.restart = this.mark();
  }

  /** Like `restart`, but `observe` is called at power-on, so that its observer sees the setup too. */
  restartSeenBy<Result>(observe: () => Result): Result {
    this.restart();
    this.powerOn();
    const result = observe();
    // The setup's inputs are in the log, so they come again by themselves.
    runFrame(this.emulator, this.setup.target);
    return result;
  }

  /** Of `--maximize`. A guest's own expression has none until its names exist. */
  get value(): number {
    const value = this.expression?.() ?? 0;
    return Number.isNaN(value) ? Number.NEGATIVE_INFINITY : value;
  }

  /** Returns the function that comes back to this moment. */
  mark(): () => void {
    const { ending } = this;
    const marks = [this.emulator.mark(), this.model?.mark()];
    return () => {
      for (const comeBack of marks) comeBack?.();
      this.ending = ending;
    };
  }

  /** The move to make in the place of one that does not suit the moment: a waiting console takes only text. */
  fit(move: number): number {
    const { moves, texts, pauses } = this.repertoire;
    const waits = this.emulator.status === "input" && texts.length > 0;
    if (waits === (moves[move].text !== undefined)) return move;
    return waits ? texts[(mix(move, this.emulator.cycles) >>> 0) % texts.length] : pauses[0];
  }

  /** Makes a move, and looks for an ending. */
  play(move: number, care: Care = "frames"): void {
    const { emulator, model, state } = this;
    const waitingAt = emulator.status === "input" ? emulator.machine.cpu?.pc : undefined;
    const before = emulator.instructions;
    state.sounds = [];
    state.calls = [];
    let checkedAt = -1;
    this.perform(emulator, move, () => {
      if (!this.watchFrame()) return false;
      // A program that has slept through the frame cannot have broken a rule.
      if (care !== "frames" || (emulator.machine.cpu && checkedAt === emulator.instructions)) return true;
      checkedAt = emulator.instructions;
      return this.keepsRules();
    });
    if (care === "moves" && !this.ending) this.keepsRules();
    if (model) this.perform(model, move);
    const { fault, status, machine } = emulator;
    if (this.ending) return;
    // A service that refuses a word where it wants a number is no mistake of the program's.
    const refused = fault && fault.address === waitingAt && emulator.instructions - before <= 1;
    if (refused || model?.fault || (status === "input" && machine.console?.pending)) this.ending = OVER;
    else if (fault) {
      const { kind, message, file, line, address } = fault;
      const id = `fault ${kind} ${line ?? (machine.cpu ? "" : address)}`;
      this.ending = { kind: "fault", id, message: `the program faulted: ${message}`, file, line };
    } else if (model && care !== "faults" && (care === "frames" || this.seemsToDiffer(model)) && this.differs(model))
      this.ending = { kind: "difference", id: "difference", message: "the screen or output is not the model answer's" };
    else if (status === "exited") this.ending = OVER;
    else if (status === "halted") this.ending = HALTED;
  }

  /** Plays until the path or the play ends. Returns the moves that were made. */
  playAll(path: Path, care: Care = "frames", afterMove?: () => void): number[] {
    const made: number[] = [];
    for (const wanted of path) {
      if (this.ending) break;
      made.push(this.fit(wanted));
      this.play(made[made.length - 1], care);
      afterMove?.();
    }
    return made;
  }

  /** Makes a move that is known to lead to no ending, at full speed. */
  repeat(move: number): void {
    this.perform(this.emulator, move);
    if (this.model) this.perform(this.model, move);
  }

  /** Lets time pass on the program's machine alone, and looks for no ending. */
  wait(ms: number): void {
    const { emulator } = this;
    const before = emulator.instructions;
    const { clockHz, cyclesPerFrame } = emulator.machine.description;
    emulator.run({ ms });
    this.addEffort(emulator.instructions - before, (ms * clockHz) / 1000 / cyclesPerFrame);
  }

  /** `watchFrame` runs a frame in the place of the plain run, and says whether to go on. */
  private perform(emulator: Emulator, move: number, watchFrame?: () => boolean): void {
    const { key, text, down, up } = this.repertoire.moves[move];
    const before = emulator.instructions;
    const give = (input: Input): void => (this.frameEnds ? emulator.give(input) : applyInput(emulator.machine, input));
    if (text !== undefined) give({ kind: "text", text });
    if (key !== undefined) give({ kind: "key", key, down: true });
    for (let frame = 1; frame <= down + up; frame++) {
      if (!watchFrame) runFrame(emulator);
      else if (!watchFrame()) break;
      if (key !== undefined && frame === down) give({ kind: "key", key, down: false });
    }
    this.addEffort(emulator.instructions - before, down + up);
  }

  private addEffort(instructions: number, frames: number): void {
    const { frame, instruction } = this.emulator.machine.cpu ? EFFORTS.cpu : EFFORTS.interpreter;
    this.instructions += instructions;
    this.effort += instructions * instruction + Math.round(frames) * frame;
  }

  private watchFrame(): boolean {
    const { emulator, state, goalAddresses } = this;
    const { reach, spec } = this.quest;
    const end = emulator.endOf({ frames: 1 });
    const hasArrived = (): boolean => reach !== undefined && holds(reach, state, spec.path);
    while (goalAddresses.length > 0 && finish(state.passTo(end, goalAddresses)).reason === "breakpoint") {
      if (hasArrived()) return this.endWith(GOAL);
    }
    runFrame(emulator, end);
    if (emulator.cycles >= end) this.frameEnds?.add(emulator.cycles);
    return !hasArrived() || this.endWith(GOAL);
  }

  private keepsRules(): boolean {
    const { emulator, state } = this;
    this.effort += RULE_EFFORT * this.rules.length;
    try {
      if (emulator.status !== "faulted") checkRules(this.rules, state);
      return true;
    } catch (error) {
      if (!(error instanceof RuleBroken)) throw error;
      return this.endWith({ kind: "always", id: `always ${this.rules.indexOf(error.rule)}`, message: error.message });
    }
  }

  private endWith(ending: Ending): false {
    this.ending = ending;
    return false;
  }

  private seemsToDiffer(model: Emulator): boolean {
    const [own, right] = this.cameras.map((camera) => hashOf(camera.shoot().values));
    return own !== right || outputOf(this.emulator) !== outputOf(model);
  }

  /** True if, left alone for a while, the two never show the same thing, even at different times. */
  private differs(model: Emulator): boolean {
    const both = [this.emulator, model];
    this.effort += FULL_LOOK_EFFORT;
    const looks = both.map((each) => new Set([lookOf(each)]));
    const agree = (): boolean => [...looks[0]].some((look) => looks[1].has(look));
    if (agree()) return false;
    const comeBack = this.mark();
    for (let frame = 0; frame < SETTLING_FRAMES && !agree(); frame++) {
      for (const [side, each] of both.entries()) {
        runFrame(each);
        looks[side].add(lookOf(each));
      }
    }
    comeBack();
    return !agree();
  }
}

/** A run stops where the program halts, but time still passes after that. */
function runFrame(emulator: Emulator, end = emulator.endOf({ frames: 1 })): void {
  if (emulator.runTo(end).reason === "halted") emulator.runTo(end);
}
