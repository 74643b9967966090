/** Mistakes to plant in the shipped games. Each replaces the first match of a pattern in the game's source. */
export interface Change {
  name: string;
  find: RegExp;
  put: string;
}

export interface PlantedBug extends Change {
  game: string;
  /** Only the right game can show that it is wrong. The others fault or hang, and are searched for with no model answer. */
  needsModel: boolean;
}

/** Counts the cleared rows in `rows`, which MIPS Tetris itself leaves to its host. */
export const COUNT_ROWS: Change = {
  name: "a count of rows",
  find: /^process_full_row:/m,
  put: ".data\n.align 2\nrows: .word 0\n.text\n$&\nlw $t0, rows\naddi $t0, $t0, 1\nsw $t0, rows\n",
};

type Changes = readonly (readonly [name: string, find: RegExp, put: string])[];

const GAMES: Readonly<Record<string, { alone: Changes; withModel: Changes }>> = {
  "mips-tetris": {
    alone: [
      ["a fault on the third cleared row", COUNT_ROWS.find, `${COUNT_ROWS.put}teqi $t0, 3\n`],
      ["clearing a row never ends", /(bne +\$t0, \$t1, )clear_square/, "$1clear_square\nwait: bnez $t1, wait"],
    ],
    withModel: [
      ["the right wall is a column too far", /bgeu +\$t2, 10/, "bgeu $t2, 11"],
      ["the lowest row is never cleared", /blt +\$a0, 22/, "blt $a0, 21"],
      ["rows move down by nine squares", /add +\$t2, \$t0, \$a1/, "addi $t2, $t0, 9"],
    ],
  },
  "riscv-tetris": {
    alone: [
      ["a fault at level 2", /slli +t0, t0, 1\n( +la +t1, delays.*?)-2\(t1\)/s, "mv t0, t0\n$1-1(t1)"],
      ["two rows at once hang the game", /^score_rows:/m, "$&\n li t0, 2\nstuck: beq a0, t0, stuck"],
    ],
    withModel: [
      ["an I is never nudged two squares right", /addi +s1, s0, 5/, "addi s1, s0, 4"],
      ["three rows score too little", /300, 500, 800/, "300, 400, 800"],
      ["a new game keeps the count of rows", /sw +zero, rows_cleared, t0/, "sw zero, score, t0"],
    ],
  },
  "dcpu-tetris": {
    alone: [["a score of 6 hangs the game", /ADD \[score\], A/, "$&\n:stuck IFG [score], 5\nSET PC, stuck"]],
    withModel: [
      ["two rows score too little", /DAT 2, 5, 15/, "DAT 2, 4, 15"],
      ["a full row is told by nine blocks", /ADD C, WELL_WIDTH/, "ADD C, WELL_WIDTH - BLOCK"],
      ["half of each block stays up", /SET \[B\+1\], \[B\+1-ROW\]/, "SET [B+1], [B+1]"],
      ["the key ring does not wrap round", /AND \[key_slot\], 15/, "AND [key_slot], 31"],
    ],
  },
  snake: {
    alone: [
      ["the second rabbit hangs the game", /ld d,\(hl\)/, "$&\n ld e,a\nstuck: ld a,d\n cp 25\n jr z,stuck\n ld a,e"],
      ["the sixth rabbit hangs the game", /ld d,\(hl\)/, "$&\n ld e,a\nstuck: ld a,d\n cp 29\n jr z,stuck\n ld a,e"],
    ],
    withModel: [
      ["the edges do not end the game", /%01000010/, "%01000000"],
      ["a bite does not end the game", /%01000010/, "%00000010"],
      ["the last rabbit does not end the game", /^ +or d/m, " or h"],
    ],
  },
};

export const PLANTED_BUGS: readonly PlantedBug[] = Object.entries(GAMES).flatMap(([game, { alone, withModel }]) =>
  [...alone, ...withModel].map(([name, find, put], index) => ({
    game,
    name,
    find,
    put,
    needsModel: index >= alone.length,
  })),
);

export function plant(source: string, { name, find, put }: Change): string {
  if (!find.test(source)) throw new Error(`there is no place in the game for "${name}"`);
  return source.replace(find, put);
}
