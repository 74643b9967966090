/** Looks at a machine after a move, and says what may be new about it. */
import type { Emulator } from "../emulator/emulator.ts";
import { hashText, mix } from "./dice.ts";
import { Camera, type Cells, countColours, hashOf } from "./looks.ts";
import { type Changes, readBoard, readVariable, type Variable } from "./variables.ts";

/** What can have a new value, besides a variable, whose number here is its id. Below these come the screen's colours. */
export const SOURCES = { code: -1, runs: -2, picture: -3, output: -4, place: -5, work: -6 } as const;
const FIRST_COLOUR = -10;
const COLOUR_SOURCES = 251;
/** A picture with more colours has no few that mean something. */
const MOST_COLOURS = 48;
const OUTPUT_CHARACTERS = 200;

export type Notice = (source: number, value: number) => void;

export class Senses {
  /** Of the watched variables, as last seen. */
  values: number[] = [];
  /** A hash of the screen, as last seen. */
  picture = 0;
  changes: Changes = { moves: 0, pauses: 0, inMoves: [], inPauses: [] };
  private watched: readonly Variable[] = [];
  private printed = 0;
  private colours = new Map<number, number>();
  private hasToldColours = false;
  private readonly emulator: Emulator;
  private readonly camera: Camera;
  private readonly boards = new Map<number, Int32Array>();

  constructor(emulator: Emulator) {
    this.emulator = emulator;
    this.camera = new Camera(emulator);
  }

  /** Takes the present as the start of some plays. Returns the function to call when the machine has come back to it. */
  begin(watched: readonly Variable[]): () => void {
    const values = watched.map((variable) => this.valueOf(variable));
    const cells = this.camera.shoot().values;
    const colours = countColours(cells);
    const [picture, printed] = [hashOf(cells), this.emulator.machine.console?.written ?? 0];
    this.watched = watched;
    this.changes = { moves: 0, pauses: 0, inMoves: values.map(() => 0), inPauses: values.map(() => 0) };
    const comeBack = (): void => {
      [this.values, this.picture, this.printed] = [[...values], picture, printed];
      [this.colours, this.hasToldColours] = [colours, false];
    };
    comeBack();
    return comeBack;
  }

  /** Tells of each value that has changed. `after` is the one move since the last look, if there was just one. */
  look(notice: Notice, after?: "key" | "pause"): void {
    const { watched, values, changes } = this;
    if (after) changes.moves++;
    if (after === "pause") changes.pauses++;
    for (let index = 0; index < watched.length; index++) {
      const value = this.valueOf(watched[index]);
      if (value === values[index]) continue;
      values[index] = value;
      if (after) changes.inMoves[index]++;
      if (after === "pause") changes.inPauses[index]++;
      notice(watched[index].id, value);
    }
    this.lookAtScreen(notice);
    const { console } = this.emulator.machine;
    if (console && console.written !== this.printed) {
      notice(SOURCES.output, hashText(console.since(this.printed).slice(-OUTPUT_CHARACTERS)));
      this.printed = console.written;
    }
  }

  get pc(): number {
    const { cpu, lines } = this.emulator.machine;
    return (cpu ?? lines)?.pc ?? 0;
  }

  /** A hash of the next instruction and of the calls that led to it. */
  get place(): number {
    const { cpu } = this.emulator.machine;
    let hash = this.pc;
    for (const { site } of cpu?.calls.depth ? cpu.calls.frames().slice(0, 3) : []) hash = mix(hash, site);
    return hash;
  }

  /** That of a board is a hash. */
  valueOf(variable: Variable): number {
    return variable.count > 1 ? hashOf(this.cellsOf(variable).values) : readVariable(this.emulator.cpu, variable);
  }

  /** Those of a board, or else of the screen. They are good until they are next asked for. */
  cellsOf(variable: Variable | undefined): Cells {
    if (!variable || variable.count === 1) return this.camera.shoot();
    const values = readBoard(this.emulator.cpu, variable, this.boards.get(variable.id));
    this.boards.set(variable.id, values);
    return { values, columns: variable.columns };
  }

  private lookAtScreen(notice: Notice): void {
    const { values } = this.camera.shoot();
    const [picture, before] = [hashOf(values), this.colours];
    const hasChanged = picture !== this.picture;
    if (!hasChanged && this.hasToldColours) return;
    this.picture = picture;
    this.hasToldColours = !hasChanged;
    if (hasChanged) {
      notice(SOURCES.picture, picture);
      this.colours = countColours(values);
    }
    // The number of cells of a colour is often a score that the program keeps nowhere else: dots left, or bricks. It
    // must last for two looks, since a screen that is half drawn may have any number.
    for (const [colour, count] of this.colours.size > MOST_COLOURS ? [] : this.colours) {
      if (before.get(colour) === count) notice(FIRST_COLOUR - ((colour >>> 0) % COLOUR_SOURCES), count);
    }
  }
}
