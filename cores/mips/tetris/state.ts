export const COLUMNS = 10;
/** The last row is the floor. */
export const ROWS = 23;
export const EMPTY = 0;
export const FLOOR = 8;
/** Plus the block's id. A fixed square is the id plus one. */
export const FALLING = 16;

/** By block id. */
export const BLOCK_NAMES = "IJLOSTZ";
export const START_X = [4, 5, 4, 4, 5, 5, 6];
export const START_Y = 1;

/**
 * The four modes of each block, as rows -2 to 1 of columns -1 to 2 from its position. They are the course's own
 * rotations, which do not all turn about one centre.
 */
const SHAPES = [
  [".... .... #### ....", ".#.. .#.. .#.. .#..", ".... .... #### ....", ".#.. .#.. .#.. .#.."],
  [".... #... ###. ....", ".#.. .#.. ##.. ....", ".... ###. ..#. ....", ".##. .#.. .#.. ...."],
  [".... ..#. ###. ....", "##.. .#.. .#.. ....", ".... ###. #... ....", ".#.. .#.. .##. ...."],
  [".... .##. .##. ....", ".... .##. .##. ....", ".... .##. .##. ....", ".... .##. .##. ...."],
  [".... .##. ##.. ....", "#... ##.. .#.. ....", ".... .##. ##.. ....", "#... ##.. .#.. ...."],
  [".... .#.. ###. ....", ".#.. ##.. .#.. ....", ".... ###. .#.. ....", ".#.. .##. .#.. ...."],
  [".... ##.. .##. ....", "..#. .##. .#.. ....", ".... ##.. .##. ....", "..#. .##. .#.. ...."],
];

export interface Square {
  x: number;
  y: number;
}

export interface TetrisState {
  /** Row by row, without the falling block. */
  field: number[];
  /** For each square of the field, the cycle of the syscall that fixed it. */
  fixedAt: number[];
  /** Block ids; -1 until the game is opened. */
  current: number;
  next: number;
  /** The indexes in the field at which the current block shows. */
  falling: number[];
  score: number;
  over: boolean;
  /** The cycles of the syscalls behind the parts of the picture; -1 where there has been none. */
  drawnAt: { falling: number; next: number; score: number; over: number };
}

export function emptyState(): TetrisState {
  return {
    field: new Array<number>(COLUMNS * ROWS).fill(EMPTY).fill(FLOOR, -COLUMNS),
    fixedAt: new Array<number>(COLUMNS * ROWS).fill(-1),
    current: -1,
    next: -1,
    falling: [],
    score: 0,
    over: false,
    drawnAt: { falling: -1, next: -1, score: -1, over: -1 },
  };
}

export function copyState({ field, fixedAt, current, next, falling, score, over, drawnAt }: TetrisState): TetrisState {
  return {
    field: field.slice(),
    fixedAt: fixedAt.slice(),
    current,
    next,
    falling: falling.slice(),
    score,
    over,
    drawnAt: { ...drawnAt },
  };
}

export function squaresOf(id: number, mode: number, x = 0, y = 0): Square[] {
  const shape = SHAPES[id][mode];
  const squares: Square[] = [];
  for (let at = shape.indexOf("#"); at >= 0; at = shape.indexOf("#", at + 1))
    squares.push({ x: x + (at % 5) - 1, y: y + Math.floor(at / 5) - 2 });
  return squares;
}

export function cellAt(state: TetrisState, index: number): number {
  return state.falling.includes(index) ? FALLING + state.current : state.field[index];
}
