/** A block in one rotation: its squares, as offsets from its position. y grows downwards. */
export type Shape = readonly (readonly [dx: number, dy: number])[];
type Board = readonly (readonly boolean[])[];

/** Where a well is in a picture, in pixels, and its size in squares. */
type Well = Record<"left" | "top" | "square" | "columns" | "rows", number>;

/** For a game whose squares are bright in the middle, and whose well is dark. */
export function lookAtWell({ width, pixels }: { width: number; pixels: Uint8ClampedArray }, well: Well): Board {
  const middle = (index: number): number => index * well.square + (well.square >> 1);
  return Array.from({ length: well.rows }, (_, row) =>
    Array.from({ length: well.columns }, (_, column) => {
      const at = 4 * ((well.top + middle(row)) * width + well.left + middle(column));
      return Math.max(pixels[at], pixels[at + 1], pixels[at + 2]) > 128;
    }),
  );
}

export function squaresIn(board: Board): Shape {
  return board.flatMap((row, y) => row.flatMap((filled, x) => (filled ? [[x, y] as const] : [])));
}

/**
 * The best rotation (an index into `shapes`) and x to drop a block straight down at. `board` is rows from the top,
 * without the falling block. Placements are rated on Pierre Dellacherie's six features, which keep a low well going.
 */
export function choosePlacement(board: Board, shapes: readonly Shape[]): { shape: number; x: number } {
  let best = { shape: 0, x: 0 };
  let bestRating = Number.NEGATIVE_INFINITY;
  shapes.forEach((squares, shape) => {
    const offsets = squares.map(([dx]) => dx);
    for (let x = 0 - Math.min(...offsets); x + Math.max(...offsets) < board[0].length; x++) {
      const rating = rate(board, land(board, squares, x));
      if (rating > bestRating) [best, bestRating] = [{ shape, x }, rating];
    }
  });
  return best;
}

/** The cells on which the block comes to rest. They may stick out above the board. */
function land(board: Board, squares: Shape, x: number): Shape {
  const fits = (y: number) => squares.every(([dx, dy]) => y + dy < board.length && !board[y + dy]?.[x + dx]);
  let y = -1 - Math.max(...squares.map(([, dy]) => dy));
  while (fits(y + 1)) y++;
  return squares.map(([dx, dy]) => [x + dx, y + dy]);
}

function rate(board: Board, cells: Shape): number {
  const heights = cells.map(([, y]) => board.length - y);
  if (Math.max(...heights) > board.length) return -1e6 - Math.max(...heights);
  const placed = board.map((row) => [...row]);
  for (const [x, y] of cells) placed[y][x] = true;
  const kept = placed.filter((row) => !row.every(Boolean));
  const cleared = board.length - kept.length;
  const eroded = cleared * cells.filter(([, y]) => placed[y].every(Boolean)).length;
  const rows = [...Array.from({ length: cleared }, () => board[0].map(() => false)), ...kept];
  const columns = rows[0].map((_, x) => rows.map((row) => row[x]));
  const landingHeight = (Math.min(...heights) + Math.max(...heights)) / 2;
  const rowChanges = sum(rows.map((row) => changes([true, ...row, true])));
  const columnChanges = sum(columns.map((column) => changes([false, ...column, true])));
  return eroded - landingHeight - rowChanges - columnChanges - 4 * sum(columns.map(holes)) - wells(columns);
}

function changes(cells: boolean[]): number {
  return cells.filter((cell, index) => index > 0 && cell !== cells[index - 1]).length;
}

function holes(column: boolean[]): number {
  const top = column.indexOf(true);
  return top < 0 ? 0 : column.slice(top).filter((cell) => !cell).length;
}

/** A shaft one cell wide costs 1 + 2 + ... + its depth. */
function wells(columns: boolean[][]): number {
  let cost = 0;
  columns.forEach((column, x) => {
    let depth = 0;
    column.forEach((cell, y) => {
      depth = !cell && (columns[x - 1]?.[y] ?? true) && (columns[x + 1]?.[y] ?? true) ? depth + 1 : 0;
      cost += depth;
    });
  });
  return cost;
}

function sum(numbers: number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}
