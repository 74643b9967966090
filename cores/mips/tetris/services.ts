import type { Tune } from "../../events.ts";
import type { DeviceState } from "../../machine.ts";
import type { Memory } from "../../mars/cpu/memory.ts";
import { Keyboard } from "../../mars/devices/keyboard.ts";
import type { Tool } from "../../mars/devices/tool.ts";
import { JavaRandom } from "../../mars/java/random.ts";
import type { Guest } from "../../mars/services/guest.ts";
import type { Services } from "../../mars/services/service.ts";
import type { Surroundings } from "../../mars/surroundings.ts";
import { TetrisDisplay } from "./display.ts";
import {
  BLOCK_NAMES,
  COLUMNS,
  copyState,
  EMPTY,
  emptyState,
  ROWS,
  START_X,
  START_Y,
  squaresOf,
  type TetrisState,
} from "./state.ts";
import { SOUND_NAMES, tetrisTune } from "./tunes.ts";

/** By sound number. Each is composed when it is first played, and serves every machine. */
const TUNES: Tune[] = [];

interface TetrisSnapshot {
  game: TetrisState;
  random: number;
  dealt: number;
}

/** Tells the blocks' random stream from those of the random syscalls. */
const BLOCK_STREAM = 0x7e7815;
const [ONCE, LOOP, STOP] = [0, 1, 2];

export function isTetrisService(number: number): boolean {
  return number >= 100 && number <= 107;
}

/**
 * The game services of HKUST COMP2611's modified MARS, syscalls 100 to 107. The host only draws what it is told: the
 * rules are the program's. The original's picture, sounds and handling of bad arguments are not known, and ours are
 * our own.
 */
export class TetrisGame implements Surroundings {
  readonly display = new TetrisDisplay(() => this.game);
  readonly tools: readonly Tool[];
  private game = emptyState();
  private readonly random: JavaRandom;
  private readonly script: readonly number[];
  private dealt = 0;

  readonly services: Services = {
    100: { name: "open game", args: 0, run: (guest) => this.open(guest) },
    // The picture always shows the host's state, so there is nothing left for a redraw to do.
    101: { name: "redraw", args: 0, run: () => {} },
    102: { name: "sound", args: 2, run: (guest, sound, action) => this.sound(guest, sound, action) },
    103: { name: "new block", args: 0, run: (guest) => this.newBlock(guest) },
    104: { name: "show block", args: 3, run: (guest, x, y, mode) => this.show(guest, x, y, mode) },
    105: { name: "fix block", args: 3, run: (guest, x, y, mode) => this.fix(guest, x, y, mode) },
    106: { name: "game over", args: 0, run: (guest) => this.end(guest) },
    107: { name: "remove row", args: 1, run: (guest, row) => this.removeRow(guest, row) },
  };

  constructor(memory: Memory, seed: number, script: readonly number[]) {
    this.tools = [new Keyboard(memory)];
    this.random = JavaRandom.derived(seed, BLOCK_STREAM);
    this.script = script;
  }

  devices(): DeviceState[] {
    const { current, next, score, over } = this.game;
    const block = (id: number): string => (id < 0 ? "none" : `${BLOCK_NAMES[id]} (${id})`);
    const game = over ? "over" : current < 0 ? "not opened" : "playing";
    return [{ name: "Tetris host", values: { game, current: block(current), next: block(next), score: `${score}` } }];
  }

  snapshot(): TetrisSnapshot {
    return { game: copyState(this.game), random: this.random.state, dealt: this.dealt };
  }

  restore({ game, random, dealt }: TetrisSnapshot): void {
    this.game = copyState(game);
    this.random.state = random;
    this.dealt = dealt;
  }

  private deal(): number {
    return this.script[this.dealt++] ?? this.random.nextBelow(BLOCK_NAMES.length);
  }

  private open(guest: Guest): void {
    this.game = emptyState();
    this.game.next = this.deal();
    this.game.drawnAt.score = guest.cycles;
    this.newBlock(guest);
  }

  private newBlock(guest: Guest): void {
    const { game } = this;
    if (game.next < 0) {
      guest.warn("syscall 103 asks for a new block before syscall 100 has opened the game");
      game.next = this.deal();
    }
    game.current = game.next;
    game.next = this.deal();
    game.drawnAt.next = guest.cycles;
    this.show(guest, START_X[game.current], START_Y, 0);
    guest.setResult(game.current);
  }

  private show(guest: Guest, x: number, y: number, mode: number): void {
    this.game.falling = this.place(guest, 104, x, y, mode);
    this.game.drawnAt.falling = guest.cycles;
  }

  /** Overlap is allowed: that is how a game is lost. */
  private fix(guest: Guest, x: number, y: number, mode: number): void {
    const { game } = this;
    for (const index of this.place(guest, 105, x, y, mode)) {
      game.field[index] = game.current + 1;
      game.fixedAt[index] = guest.cycles;
    }
    game.falling = [];
  }

  /** The indexes of those squares of the current block that are inside the field. */
  private place(guest: Guest, syscall: number, x: number, y: number, mode: number): number[] {
    const { current } = this.game;
    if (current < 0 || mode < 0 || mode > 3) {
      const problem =
        current < 0 ? "comes before syscall 100 has opened the game" : `got mode ${mode}; modes are 0 to 3`;
      guest.warn(`syscall ${syscall} ${problem}`);
      return [];
    }
    const inside = squaresOf(current, mode, x, y).filter(
      (square) => square.x >= 0 && square.x < COLUMNS && square.y >= 0 && square.y < ROWS - 1,
    );
    if (inside.length < 4) {
      const block = `block ${BLOCK_NAMES[current]} at x ${x}, y ${y}, mode ${mode}`;
      guest.warn(`syscall ${syscall} puts ${block}, which has ${4 - inside.length} of its squares outside the field`);
    }
    return inside.map((square) => square.y * COLUMNS + square.x);
  }

  private removeRow(guest: Guest, row: number): void {
    if (row < 0 || row >= ROWS - 1) {
      guest.warn(`syscall 107 got row ${row}; rows are 0 to ${ROWS - 2}`);
      return;
    }
    const { game } = this;
    // A plain array's `copyWithin` is many times slower, and unfinished coursework may call this without end.
    const { field, fixedAt } = game;
    for (let at = (row + 1) * COLUMNS - 1; at >= 0; at--) {
      field[at] = at < COLUMNS ? EMPTY : field[at - COLUMNS];
      fixedAt[at] = at < COLUMNS ? -1 : fixedAt[at - COLUMNS];
    }
    game.score++;
    game.drawnAt.score = guest.cycles;
  }

  private end(guest: Guest): void {
    this.game.over = true;
    this.game.drawnAt.over = guest.cycles;
  }

  private sound(guest: Guest, sound: number, action: number): void {
    const name = SOUND_NAMES[sound];
    const cycle = guest.cycles;
    if (name === undefined) guest.warn(`syscall 102 got sound ${sound}; sounds are 0 to 3`);
    else if (action === STOP) guest.listener?.({ kind: "stop", cycle, name });
    else if (action !== ONCE && action !== LOOP) guest.warn(`syscall 102 got action ${action}; actions are 0 to 2`);
    else if (guest.listener) {
      TUNES[sound] ??= tetrisTune(name);
      guest.listener({ kind: "play", cycle, name, tune: TUNES[sound], loop: action === LOOP });
    }
  }
}
