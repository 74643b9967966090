/** RAM, the registers and the short literals share one array of words, so any operand comes down to one index. */
export const RAM_WORDS = 0x10000;

/** A register's cell is this plus its number. */
export const REGISTERS = 0x10000;
export const A = 0x10000;
export const B = 0x10001;
export const C = 0x10002;
export const X = 0x10003;
export const Y = 0x10004;
export const I = 0x10006;
export const J = 0x10007;
export const SP = 0x10008;
export const PC = 0x10009;
export const EX = 0x1000a;
export const IA = 0x1000b;

/** Holds a literal while its instruction runs, and swallows a store to it. The machine's state ends before it. */
export const LITERAL = 0x1000c;

/** The cell that always holds 0. Those around it hold the other short literals, -1 to 31. */
export const ZERO = 0x1000e;

export function createCells(): Uint16Array {
  const cells = new Uint16Array(ZERO + 32);
  for (let value = -1; value < 32; value++) cells[ZERO + value] = value;
  return cells;
}

/** A copy of `count` words of RAM. The addresses wrap round at its end. */
export function wordsAt(cells: Uint16Array, start: number, count: number): Uint16Array {
  return Uint16Array.from({ length: count }, (_, at) => cells[(start + at) & 0xffff]);
}
