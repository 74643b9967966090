import { TotalWeight, weigh } from "../emulator/weight.ts";
import { mix } from "./dice.ts";
import type { Player } from "./player.ts";
import type { Path } from "./quest.ts";

const MOVES_BETWEEN_MARKS = 32;
/** In the units of `Player.effort`. A snapshot costs far less than playing this much again. */
const EFFORT_BETWEEN_MARKS = 200_000;
const WEIGH_EVERY = 200;
const MOST_MARKS = 20_000;

/** Brings a player to the end of any path, from the nearest snapshot. Snapshots save time, and never change a result. */
export class Trail {
  private readonly player: Player;
  private readonly budgetBytes: number;
  /** By the hash of their path, with the least recently used first. */
  private readonly marks = new Map<number, () => void>();
  private made = 0;
  private heaviest = 0;

  constructor(player: Player, budgetBytes: number) {
    this.player = player;
    this.budgetBytes = budgetBytes;
  }

  /** No move of the path may end the play. Returns the function that comes back to its end. */
  goTo(path: Path): () => void {
    const { player, marks } = this;
    const keys = path.map(keyMaker());
    let [done, comeBack] = [0, player.restart];
    for (const [index, key] of keys.entries()) {
      const mark = marks.get(key);
      if (!mark) continue;
      [done, comeBack] = [index + 1, mark];
      marks.delete(key);
      marks.set(key, mark);
    }
    comeBack();
    while (done < path.length) {
      player.repeat(path[done++]);
      if (done === path.length || done % MOVES_BETWEEN_MARKS === 0) comeBack = this.keep(keys[done - 1]);
    }
    return comeBack;
  }

  /** Any move after the first `sound` ones may end the play. Returns all the moves that were made. */
  play(path: Path, sound = path.length - 1): Path {
    this.goTo(path.slice(0, sound));
    return [...path.slice(0, sound), ...this.player.playAll(path.slice(sound))];
  }

  /** Gives the function to call after each move of a play from the end of the path. It keeps a snapshot now and then. */
  follow(path: Path): (move: number) => void {
    const { player } = this;
    const nextKey = keyMaker();
    let markedAt = player.effort;
    for (const move of path) nextKey(move);
    return (move) => {
      const key = nextKey(move);
      if (player.ending || player.effort - markedAt < EFFORT_BETWEEN_MARKS) return;
      markedAt = player.effort;
      this.keep(key);
    };
  }

  private keep(key: number): () => void {
    const { player, marks } = this;
    if (this.made++ % WEIGH_EVERY === 0) {
      const bytes = new TotalWeight().add(weigh(player.emulator.machine.snapshot())) * (player.model ? 2 : 1);
      this.heaviest = Math.max(this.heaviest, bytes);
    }
    for (const oldest of marks.keys()) {
      if (marks.size < Math.min(MOST_MARKS, this.budgetBytes / this.heaviest)) break;
      marks.delete(oldest);
    }
    const mark = player.mark();
    marks.set(key, mark);
    return mark;
  }
}

/** Gives a function that takes a path's moves in turn, and returns a 53-bit hash of all so far. */
function keyMaker(): (move: number) => number {
  let [low, high] = [1, 2];
  return (move) => {
    low = mix(low, move);
    high = mix(high, low);
    return (high >>> 11) * 2 ** 32 + (low >>> 0);
  };
}
