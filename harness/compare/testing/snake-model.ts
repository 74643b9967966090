/** The rules of games/trio-snake/README.md, written another way: with a list of the snake's cells. */
export const STEPS = { up: -16, right: 1, down: 16, left: -1 };
const LINKS = new Map([
  [-16, 1],
  [1, 2],
  [16, 4],
  [-1, 8],
]);
const CELLS = 11 * 16;

export class SnakeModel {
  seed;
  /** Head first. */
  body = [];
  step = 1;
  apple = -1;
  resting = 0;
  crashed = false;
  /** What has happened, in order: "apple", "self", or the direction in which it left the board. */
  events = [];

  constructor(seed) {
    this.seed = seed;
    this.newGame();
  }

  get score() {
    return this.body.length - 3;
  }

  /** The cell a step away, or undefined beyond the edge. */
  neighbour(cell, step) {
    const [column, row] = [(cell % 16) + (step % 16), Math.floor(cell / 16) + Math.trunc(step / 16)];
    return column >= 0 && column < 16 && row >= 1 && row < 12 ? cell + step : undefined;
  }

  move(key) {
    if (this.resting > 0) {
      if (--this.resting === 0) this.newGame();
      return;
    }
    if (key && STEPS[key] !== -this.step) this.step = STEPS[key];
    const next = this.neighbour(this.body[0], this.step);
    if (next === undefined || this.body.includes(next)) {
      this.events.push(next === undefined ? Object.keys(STEPS).find((name) => STEPS[name] === this.step) : "self");
      [this.crashed, this.resting] = [true, 8];
      return;
    }
    this.body.unshift(next);
    if (next !== this.apple) this.body.pop();
    else {
      this.events.push("apple");
      if (this.body.length < CELLS) this.placeApple();
      else this.resting = 8;
    }
  }

  board() {
    const digits = [...String(this.score).padStart(3, "0")].map((digit) => 16 + Number(digit));
    const cells = [26, 28, ...digits, ...new Array(11).fill(26), ...new Array(CELLS).fill(0)];
    cells[this.apple] = 15;
    for (const [index, cell] of this.body.entries()) {
      const links = [this.body[index - 1], this.body[index + 1]].reduce(
        (sum, other) => sum + (LINKS.get(other - cell) ?? 0),
        0,
      );
      cells[cell] = index > 0 ? links : this.crashed ? 27 : 15 - links;
    }
    return cells;
  }

  newGame() {
    [this.body, this.step, this.crashed] = [[101, 100, 99], 1, false];
    this.placeApple();
  }

  placeApple() {
    do {
      this.seed ^= (this.seed << 7) & 0xffff;
      this.seed ^= this.seed >> 9;
      this.seed ^= (this.seed << 8) & 0xffff;
      this.apple = this.seed & 255;
    } while (this.apple < 16 || this.apple >= 192 || this.body.includes(this.apple));
  }
}
