import type { Path } from "./quest.ts";
import type { Repertoire } from "./repertoire.ts";

/** Plays a path, whose first `sound` moves are known to end nothing. Gives the moves that it took to show the same thing. */
export type Attempt = (path: Path, sound: number) => Path | undefined;

/** Takes moves out of a path, and turns keys into pauses, for as long as it still shows the same thing. */
export function shrink(start: Path, attempt: Attempt, { moves, pauses }: Repertoire, mayGoOn: () => boolean): Path {
  let path = start;
  const tryInstead = (at: number, count: number, others: Path): boolean => {
    const candidate = [...path.slice(0, at), ...others, ...path.slice(at + count)];
    const shown = candidate.length > 0 ? attempt(candidate, Math.min(at, candidate.length - 1)) : undefined;
    path = shown ?? path;
    return shown !== undefined;
  };
  for (let before = Number.POSITIVE_INFINITY; path.length < before; ) {
    before = path.length;
    for (let size = Math.ceil(path.length / 2); size >= 1; size = size > 4 ? size >> 1 : size - 1) {
      // From the end, where a try is cheapest. Short stretches are tried at every place, since a step and its undoing go together.
      for (let at = path.length - size; at >= 0 && mayGoOn(); at = Math.min(at, path.length) - (size > 4 ? size : 1))
        tryInstead(at, size, []);
    }
  }
  // A key that cannot be taken out may be there only for the time that it takes.
  for (let at = path.length - 1; at >= 0 && mayGoOn(); at = Math.min(at, path.length) - 1) {
    const { key, down, up } = moves[path[at]];
    const pause = pauses.find((each) => moves[each].up === down + up) ?? pauses[0];
    if (key !== undefined) tryInstead(at, 1, [pause]);
  }
  return path;
}
