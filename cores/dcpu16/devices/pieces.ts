/** The glyphs below 0x20 and at 0x7f. Two fonts circulated, which agree only on 0x1c. The shapes are our own. */
export const FONT_NAMES = ["standard", "earlier"] as const;
export type FontName = (typeof FONT_NAMES)[number];

/** Glyphs 0x00 to 0x1f, and then 0x7f. The standard font's first four mean nothing, and programs fill areas with 0. */
export const PIECES: Readonly<Record<FontName, string>> = {
  standard: "    ±÷·─│┌┐┘└├┬┤┴┼▨▧◣◤◥◢░▒▓▀▄▐▌█°",
  earlier: "└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀⌂",
};

type Shape = (x: number, y: number) => boolean;

/** How many lines go up, down, left and right. */
const ARMS =
  `─0011 │1100 ┌0101 ┐0110 ┘1010 └1001 ├1101 ┬0111 ┤1110 ┴1011 ┼1111 ╞1102 ╟2201 ╚2002 ╔0202 ╩2022 ╦0222 ╠2202
  ═0022 ╬2222 ╧1022 ╨2011 ╤0122 ╥0211 ╙2001 ╘1002 ╒0102 ╓0201 ╫2211 ╪1122`.split(/\s+/);

/** Rows from the top. */
const drawn = (rows: string): Shape => {
  const strips = rows.split(" ");
  return (x, y) => strips[y]?.[x] === "#";
};

const SHAPES: Readonly<Record<string, Shape>> = {
  " ": () => false,
  "±": drawn("... .#. ### .#. ... ###"),
  "÷": drawn("... .#. ... ### ... .#."),
  "·": drawn("... ... ... .#."),
  "°": drawn("... .#. #.# .#."),
  "⌂": drawn("... ... .#. #.# #.# #.# ###"),
  "▨": (x, y) => (x + y) % 4 < 2,
  "▧": (x, y) => (3 - x + y) % 4 < 2,
  "◣": (x, y) => 2 * x < y,
  "◤": (x, y) => 2 * x < 7 - y,
  "◥": (x, y) => 2 * x >= y,
  "◢": (x, y) => 2 * x >= 7 - y,
  "░": (x, y) => (x + 2 * y) % 4 === 0,
  "▒": (x, y) => (x + y) % 2 === 0,
  "▓": (x, y) => (x + 2 * y) % 4 !== 0,
  "▀": (_, y) => y < 4,
  "▄": (_, y) => y >= 4,
  "▌": (x) => x < 2,
  "▐": (x) => x >= 2,
  "█": () => true,
};

export function shapeOf(piece: string): Shape {
  const arms = ARMS.find((each) => each.startsWith(piece));
  return arms ? boxShape([...arms.slice(1)].map(Number)) : SHAPES[piece];
}

/** A single line runs along column 1 or row 3, and a double one on both sides of that. */
function boxShape([up, down, left, right]: readonly number[]): Shape {
  const [halfWidth, halfHeight] = [Number(up === 2 || down === 2), Number(left === 2 || right === 2)];
  return (column, row) => {
    const [x, y] = [column - 1, row - 3];
    const inUpright = (reach: number): boolean => (up > 0 && y <= reach) || (down > 0 && y >= -reach);
    const inLevel = (reach: number): boolean => (left > 0 && x <= reach) || (right > 0 && x >= -reach);
    const inChannel = halfWidth + halfHeight === 2 && ((x === 0 && inUpright(0)) || (y === 0 && inLevel(0)));
    const onLine =
      (Math.abs(x) === halfWidth && inUpright(halfHeight)) || (Math.abs(y) === halfHeight && inLevel(halfWidth));
    return onLine && !inChannel;
  };
}
