import type { Path } from "./quest.ts";

/** A moment of some play. States form a tree, and one that nothing refers to any more is forgotten. */
export interface State {
  parent: State | undefined;
  move: number;
  depth: number;
  /** The console is waiting for input. */
  waits: boolean;
}

export const POWER_ON: State = { parent: undefined, move: 0, depth: 0, waits: false };

export function pathTo(state: State): Path {
  const path = new Array<number>(state.depth);
  for (let at = state; at.parent; at = at.parent) path[at.depth - 1] = at.move;
  return path;
}
