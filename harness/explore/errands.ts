/** The messages between a search and its scouts. */
import type { Discovery, Ending, Path, Quest } from "./quest.ts";
import type { Changes, Variable } from "./variables.ts";

export interface Greeting {
  quest: Quest;
  snapshotBytes: number;
}

/** A move, some number of times. */
export interface Run {
  move: number;
  times: number;
}

/** What ends a play early: the change of the watched variable with this index, or a rise in the value of `--maximize`. */
export type Pulse = number | "value";

/** Each play is made from the end of the path. */
export interface PlayErrand {
  kind: "play";
  path: Path;
  plays: Run[][];
  /** The code that runs and the addresses that are written are gathered too, and the rules are checked after each frame. */
  isTraced?: boolean;
  /** Given, only the end of each play is looked at, which is quicker. */
  until?: Pulse;
}

/** The others look at the path itself. */
export type Errand = PlayErrand | { kind: "audit" | "hang"; path: Path };

export interface Orders {
  errands: Errand[];
  watched: Variable[];
}

/** What a move showed that its scout has not reported before. */
export interface News {
  /** How many moves of the play had been made. */
  after: number;
  /** In turn, a source and a hash of it with its value. */
  values: number[];
  code: number[];
  /** In turn, an address and a size. */
  writes: number[];
}

/** How a play went. */
export interface Outcome {
  moves: number[];
  /** After each move: the console is waiting for input. */
  waits: boolean[];
  news: News[];
  ending?: Ending;
  /** The highest value of `--maximize`, and the number of moves after which it was seen. */
  best: { value: number; after: number };
  /** Of the watched variables at its end. */
  values: number[];
  /** A hash of the screen at its end, and of the code that its last move ran if that was traced. */
  effect: number;
  /** If the program has halted or its screen has stood still: its next instruction, and a hash of that with its calls. */
  stillAt?: { pc: number; place: number };
  /** If its pulse came: the mess on that board or else on the screen, a hash of the same, and the moves before it. */
  pulse?: { mess: number; filled: number; hash: number; after: number };
}

export interface Account {
  outcomes: Outcome[];
  /** Of the watched variables at the end of the path. */
  values: number[];
  changes?: Changes;
  /** By id, the cells of each board that the last play changed. */
  changedCells: Map<number, number[]>;
  discoveries: Discovery[];
  /** Of a look for a hang: the code of the endless loop, if there is one, be it a hang or not. */
  loop?: ReadonlySet<number>;
  /** In the units of `Player.effort`. What tracing or the checks added is counted apart. */
  effort: number;
  tracingEffort: number;
}

/** A mistake in the quest, such as an unknown label, may show only in the middle of a search. */
export type Answer = Account[] | { mistake: string };
