import { type Box, CanvasDisplay, contains } from "../../canvas.ts";
import type { CellGrid, PixelOrigin } from "../../display.ts";
import { BANNER, FIELD, HEIGHT, NEXT, paintBackdrop, paintGame, SCORE, SQUARE, WIDTH } from "./picture.ts";
import { BLOCK_NAMES, COLUMNS, cellAt, EMPTY, FALLING, FLOOR, ROWS, type TetrisState } from "./state.ts";

/** It is painted once, and serves every machine. */
let backdrop: Uint32Array | undefined;

/** The Tetris host's screen. */
export class TetrisDisplay extends CanvasDisplay {
  readonly grid: CellGrid = {
    columns: COLUMNS,
    rows: ROWS,
    left: FIELD.left,
    top: FIELD.top,
    cellWidth: SQUARE,
    cellHeight: SQUARE,
    cell: (column, row) => cellAt(this.game(), row * COLUMNS + column),
  };
  private readonly game: () => TetrisState;

  constructor(game: () => TetrisState) {
    super(WIDTH, HEIGHT);
    this.game = game;
  }

  protected repaint(): boolean {
    const game = this.game();
    const look = [game.field.join(""), game.falling, game.current, game.next, game.score, game.over].join();
    if (this.stillHas(look)) return false;
    if (!backdrop) {
      paintBackdrop(this);
      backdrop = this.words.slice();
    }
    this.words.set(backdrop);
    paintGame(this, game);
    return true;
  }

  text(): string[] {
    const { score, next, over } = this.game();
    return [`SCORE ${score}`, `NEXT ${BLOCK_NAMES[next] ?? ""}`.trim(), ...(over ? ["GAME OVER"] : [])];
  }

  inspect(x: number, y: number): PixelOrigin | undefined {
    const game = this.game();
    const at = (box: Box): boolean => contains(box, x, y);
    if (game.over && at(BANNER)) return origin({ shows: "game over", syscall: "106" }, game.drawnAt.over);
    if (at(NEXT)) return origin({ shows: "next block", block: BLOCK_NAMES[game.next] ?? "none" }, game.drawnAt.next);
    if (at(SCORE)) return origin({ shows: "score", score: `${game.score}` }, game.drawnAt.score);
    if (!at(FIELD)) return undefined;

    const [column, row] = [Math.floor((x - FIELD.left) / SQUARE), Math.floor((y - FIELD.top) / SQUARE)];
    const index = row * COLUMNS + column;
    const cell = cellAt(game, index);
    const place = { x: `${column}`, y: `${row}` };
    if (cell === EMPTY || cell === FLOOR) return origin({ shows: cell === EMPTY ? "empty square" : "floor", ...place });
    if (cell < FALLING)
      return origin({ shows: "fixed square", ...place, block: BLOCK_NAMES[cell - 1] }, game.fixedAt[index]);
    return origin({ shows: "falling block", ...place, block: BLOCK_NAMES[game.current] }, game.drawnAt.falling);
  }
}

function origin(facts: Record<string, string>, drawnAt = -1): PixelOrigin {
  return { facts, memory: [], ...(drawnAt < 0 ? {} : { drawnAt }) };
}
