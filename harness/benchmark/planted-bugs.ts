/** Mistakes to plant in the shipped games. Each replaces the first match of a pattern in the game's source. */
export interface PlantedBug {
  game: string;
  name: string;
  find: RegExp;
  put: string;
}

type Change = readonly [name: string, find: RegExp, put: string];

/** Counts the cleared rows in `rows`, which the game itself leaves to its host. */
export const COUNT_ROWS: Change = [
  "a count of rows",
  /^process_full_row:/m,
  ".data\n.align 2\nrows: .word 0\n.text\n$&\nlw $t0, rows\naddi $t0, $t0, 1\nsw $t0, rows\n",
];

const CHANGES: Readonly<Record<string, readonly Change[]>> = {
  "mips-tetris": [
    ["a fault on the third cleared row", COUNT_ROWS[1], `${COUNT_ROWS[2]}teqi $t0, 3\n`],
    ["the right wall is a column too far", /bgeu +\$t2, 10/, "bgeu $t2, 11"],
    ["rotation does not wrap round", /andi +\$a2, \$a2, 3/, "andi $a2, $a2, 7"],
    ["the lowest row is never cleared", /blt +\$a0, 22/, "blt $a0, 21"],
    ["clearing a row never ends", /(bne +\$t0, \$t1, )clear_square/, "$1clear_square\nwait: bnez $t1, wait"],
    ["the game is lost a square too soon", /bgt +\$t2, 1/, "bgt $t2, 0"],
    ["rows move down by nine squares", /add +\$t2, \$t0, \$a1/, "addi $t2, $t0, 9"],
  ],
  "dcpu-tetris": [
    ["two rows score too little", /DAT 2, 5, 15/, "DAT 2, 4, 15"],
    ["a full row is told by nine blocks", /ADD C, WELL_WIDTH/, "ADD C, WELL_WIDTH - BLOCK"],
    ["half of each block stays up", /SET \[B\+1\], \[B\+1-ROW\]/, ""],
    ["the last rotation of T is wrong", /0x4640/, "0x4c40"],
    ["the floor is a row too low", /IFG C, SCREEN_END - 1/, "IFG C, SCREEN_END + ROW - 1"],
    ["the key ring does not wrap round", /AND \[key_slot\], 15/, "AND [key_slot], 31"],
    ["a score of 6 hangs the game", /ADD \[score\], A/, "$&\n:stuck IFG [score], 5\nSET PC, stuck"],
  ],
  snake: [
    ["the edges do not end the game", /%01000010/, "%01000000"],
    ["a bite does not end the game", /%01000010/, "%00000010"],
    ["the second rabbit hangs the game", /ld d,\(hl\)/, "$&\n ld e,a\nstuck: ld a,d\n cp 25\n jr z,stuck\n ld a,e"],
    ["the fourth rabbit hangs the game", /ld d,\(hl\)/, "$&\n ld e,a\nstuck: ld a,d\n cp 27\n jr z,stuck\n ld a,e"],
    ["the sixth rabbit hangs the game", /ld d,\(hl\)/, "$&\n ld e,a\nstuck: ld a,d\n cp 29\n jr z,stuck\n ld a,e"],
    ["the key for up is dead", /%11100001/, "%11100011"],
  ],
};

export const PLANTED_BUGS: readonly PlantedBug[] = Object.entries(CHANGES).flatMap(([game, changes]) =>
  changes.map(([name, find, put]) => ({ game, name, find, put })),
);

export function plant(source: string, { name, find, put }: Omit<PlantedBug, "game">): string {
  if (!find.test(source)) throw new Error(`there is no place in the game for "${name}"`);
  return source.replace(find, put);
}
