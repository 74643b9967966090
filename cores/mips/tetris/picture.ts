import { type Box, blend, type Canvas } from "../../canvas.ts";
import { GLYPH_PITCH } from "../../pixel-font.ts";
import { COLUMNS, cellAt, EMPTY, FALLING, FLOOR, ROWS, squaresOf, type TetrisState } from "./state.ts";

export const WIDTH = 220;
export const HEIGHT = 240;
export const SQUARE = 10;
export const FIELD: Box = { left: 10, top: 5, width: COLUMNS * SQUARE, height: ROWS * SQUARE };
export const NEXT: Box = { left: 125, top: 78, width: 82, height: 70 };
export const SCORE: Box = { left: 125, top: 162, width: 82, height: 50 };
export const BANNER: Box = { left: 20, top: 88, width: 80, height: 52 };
const TITLE: Box = { left: 125, top: 26, width: 82, height: 32 };

/** By block id. */
const BLOCK_COLOURS = [0x2fd0e8, 0x4678f5, 0xff9330, 0xffd338, 0x4fd45f, 0xb160f2, 0xf5495c];
const WHITE = 0xffffff;
const NIGHT = 0x090b18;
const PANEL = 0x11152b;
const EDGE = 0x3d477d;
const LABEL = 0x96a3dc;
const STONE = 0x525c86;
/** The rows in which a block appears. */
const ENTRY_ROWS = 2;

/** Everything that never changes. */
export function paintBackdrop(canvas: Canvas): void {
  paintWall(canvas);
  paintWell(canvas);
  paintTitle(canvas);
  paintPanel(canvas, NEXT, "NEXT");
  paintPanel(canvas, SCORE, "SCORE");
}

export function paintGame(canvas: Canvas, game: TetrisState): void {
  for (let index = 0; index < game.field.length; index++) {
    const cell = cellAt(game, index);
    if (cell === EMPTY) continue;
    const colour = cell === FLOOR ? STONE : BLOCK_COLOURS[cell >= FALLING ? cell - FALLING : cell - 1];
    const [left, top] = [FIELD.left + (index % COLUMNS) * SQUARE, FIELD.top + Math.floor(index / COLUMNS) * SQUARE];
    paintSquare(canvas, left, top, SQUARE, game.over ? blend(colour, PANEL, 0.5) : colour);
  }
  if (game.next >= 0) paintBlock(canvas, game.next, middleOf(NEXT), NEXT.top + 43, 14);

  const score = String(Math.min(game.score, 999_999)).padStart(4, "0");
  const scoreLeft = middleOf(SCORE) - (score.length * GLYPH_PITCH - 1);
  canvas.write(score, scoreLeft, SCORE.top + 26, blend(PANEL, EDGE, 0.6), 2);
  const withoutZeros = score.replace(/^0+(?=\d)/, (zeros) => " ".repeat(zeros.length));
  canvas.write(withoutZeros, scoreLeft, SCORE.top + 26, WHITE, 2);

  if (!game.over) return;
  paintFrame(canvas, BANNER, BLOCK_COLOURS[6]);
  canvas.writeCentred("GAME", middleOf(BANNER), BANNER.top + 9, WHITE, 2);
  canvas.writeCentred("OVER", middleOf(BANNER), BANNER.top + 29, WHITE, 2);
}

/** Faint tiles on the field's grid, from indigo down to plum. */
function paintWall(canvas: Canvas): void {
  for (let y = 0; y < HEIGHT; y++) {
    const row = Math.floor((y + SQUARE - FIELD.top) / SQUARE);
    const tone = blend(0x1b2452, 0x37194f, row / (ROWS + 1));
    canvas.fill(0, y, WIDTH, 1, blend(tone, NIGHT, 0.22));
    if ((y + SQUARE - FIELD.top) % SQUARE === SQUARE - 1) continue;
    for (let column = 0; column < WIDTH / SQUARE; column++) {
      const grain = Math.imul(column * 73 + row * 151 + column * row * 29, 0x9e3779b1) >>> 30;
      canvas.fill(column * SQUARE, y, SQUARE - 1, 1, blend(tone, LABEL, grain * 0.022));
    }
  }
}

function paintWell(canvas: Canvas): void {
  const { left, top, width, height } = FIELD;
  [NIGHT, LABEL, EDGE, NIGHT].forEach((colour, ring) => {
    const margin = 4 - ring;
    canvas.fill(left - margin, top - margin, width + 2 * margin, height + 2 * margin, colour);
  });
  for (let row = 0; row < ROWS; row++) {
    const colour = row < ENTRY_ROWS ? 0x1d1530 : 0x0f1326;
    for (let column = 0; column < COLUMNS; column++) {
      canvas.fill(left + column * SQUARE, top + row * SQUARE, SQUARE - 1, SQUARE - 1, colour);
    }
  }
}

function paintTitle(canvas: Canvas): void {
  const colours = [6, 2, 3, 4, 0, 5].map((id) => BLOCK_COLOURS[id]);
  [..."TETRIS"].forEach((letter, index) => {
    const left = TITLE.left + index * 14;
    for (const bold of [0, 1]) canvas.write(letter, left + bold + 1, TITLE.top + 16, NIGHT, 2);
    for (const bold of [0, 1]) canvas.write(letter, left + bold, TITLE.top + 15, blend(colours[index], NIGHT, 0.5), 2);
    for (const bold of [0, 1]) canvas.write(letter, left + bold, TITLE.top + 14, colours[index], 2);
  });
  canvas.writeCentred("M I P S", middleOf(TITLE), TITLE.top, LABEL);
  for (const left of [TITLE.left, TITLE.left + TITLE.width - 15]) canvas.fill(left, TITLE.top + 3, 15, 1, EDGE);
}

function paintPanel(canvas: Canvas, box: Box, heading: string): void {
  paintFrame(canvas, box, EDGE);
  canvas.fill(box.left + 1, box.top + 1, box.width - 2, 15, blend(PANEL, EDGE, 0.45));
  canvas.writeCentred(heading, middleOf(box), box.top + 5, blend(LABEL, WHITE, 0.5));
}

/** A box with clipped corners and a shadow. */
function paintFrame(canvas: Canvas, { left, top, width, height }: Box, edge: number): void {
  canvas.fill(left + 2, top + 2, width, height, NIGHT);
  canvas.fill(left + 1, top, width - 2, height, edge);
  canvas.fill(left, top + 1, width, height - 2, edge);
  canvas.fill(left + 1, top + 1, width - 2, height - 2, PANEL);
}

/** A block in mode 0, centred on a point. */
function paintBlock(canvas: Canvas, id: number, x: number, y: number, size: number): void {
  const squares = squaresOf(id, 0);
  const centre = (values: number[]): number => ((Math.min(...values) + Math.max(...values) + 1) * size) / 2;
  const left = x - centre(squares.map((square) => square.x));
  const top = y - centre(squares.map((square) => square.y));
  for (const square of squares)
    paintSquare(canvas, left + square.x * size, top + square.y * size, size, BLOCK_COLOURS[id]);
}

/** Bevelled, and lit from the top left. */
function paintSquare(canvas: Canvas, left: number, top: number, size: number, colour: number): void {
  canvas.fill(left, top, size, size, blend(colour, NIGHT, 0.68));
  canvas.fill(left, top, size - 1, size - 1, blend(colour, NIGHT, 0.26));
  canvas.fill(left, top, size - 2, size - 2, blend(colour, WHITE, 0.45));
  canvas.fill(left + 1, top + 1, size - 3, size - 3, colour);
  canvas.fill(left + 2, top + 2, 2, 1, blend(colour, WHITE, 0.75));
}

function middleOf(box: Box): number {
  return box.left + box.width / 2;
}
