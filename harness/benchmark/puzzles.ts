/** A maze and a lock for each assembly CPU. Each halts at the label `won`, and draws nothing that would give it away. */
import { Dice } from "../explore/dice.ts";

/** By machine. */
export const PUZZLE_EXTENSIONS = { dcpu16: "dasm16", mips: "s", riscv: "s", spectrum: "asm" } as const;
export type PuzzleMachine = keyof typeof PUZZLE_EXTENSIONS;

const SIDE = 32;
const STEPS = { w: -SIDE, s: SIDE, a: -1, d: 1 };

/** A corridor that never touches itself. 0 is a wall, 1 the floor and 2 the goal. It starts at (1, 1). */
function corridor(moves: number): number[] {
  const dice = new Dice(7);
  const cells = new Array<number>(SIDE * SIDE).fill(0);
  const dig = (at: number, left: number): boolean => {
    cells[at] = left === 0 ? 2 : 1;
    const ways = Object.values(STEPS).map((step) => ({ next: at + step, order: dice.fraction() }));
    const isFree = (next: number): boolean =>
      [next % SIDE, Math.floor(next / SIDE)].every((each) => each > 0 && each < SIDE - 1) &&
      [0, ...Object.values(STEPS)].every((step) => next + step === at || cells[next + step] === 0);
    if (left === 0 || ways.sort((a, b) => a.order - b.order).some(({ next }) => isFree(next) && dig(next, left - 1)))
      return true;
    cells[at] = 0;
    return false;
  };
  dig(SIDE + 1, moves);
  return cells;
}

/** For MIPS and RISC-V alike. */
const MARS_DATA = `.data
polls: .word 0
presses: .word 0
across: .word 1
down: .word 1
place: .word 0
table: .byte `;

/** `read` waits for a key, and counts its polls and the keys, so that there is a clock and a counter to see through. */
const READERS: Record<PuzzleMachine, string> = {
  dcpu16: `
:read ADD [polls], 1
  SET B, [slot]
  SET A, [0x9000+B]
  IFE A, 0
    SET PC, read
  SET [0x9000+B], 0
  ADD [slot], 1
  AND [slot], 15
  ADD [presses], 1
  SET PC, POP
:won SET PC, won
:slot DAT 0
:polls DAT 0
:presses DAT 0
:across DAT 1
:down DAT 1
:place DAT 0
:table DAT `,
  mips: `
read: li $a0, 10
  li $v0, 32
  syscall
  lw $t0, polls
  addiu $t0, $t0, 1
  sw $t0, polls
  lw $t0, 0xffff0000
  beqz $t0, read
  lw $t0, presses
  addiu $t0, $t0, 1
  sw $t0, presses
  lw $v0, 0xffff0004
  jr $ra
won: j won
${MARS_DATA}`,
  riscv: `
read: li a0, 10
  li a7, 32
  ecall
  lw t0, polls
  addi t0, t0, 1
  sw t0, polls, t1
  li t2, 0xffff0000
  lw t0, 0(t2)
  beqz t0, read
  lw t0, presses
  addi t0, t0, 1
  sw t0, presses, t1
  lw a0, 4(t2)
  ret
won: j won
${MARS_DATA}`,
  spectrum: `
read: ei
  halt
  ld hl,polls
  inc (hl)
  ld hl,23560
  ld a,(hl)
  or a
  jr z,read
  ld (hl),0
  ld hl,presses
  inc (hl)
  ret
won: di
  halt
polls: db 0
presses: db 0
across: db 1
down: db 1
place: db 0
table: db `,
};

const MAZES: Record<PuzzleMachine, string> = {
  dcpu16: `:back SET [across], 1
  SET [down], 1
:next JSR read
  IFE A, 'a'
    SUB [across], 1
  IFE A, 'd'
    ADD [across], 1
  IFE A, 'w'
    SUB [down], 1
  IFE A, 's'
    ADD [down], 1
  SET A, [down]
  SHL A, 5
  ADD A, [across]
  IFE [table+A], 0
    SET PC, back
  IFE [table+A], 2
    SET PC, won
  SET PC, next`,
  mips: `back: li $t1, 1
  sw $t1, across
  sw $t1, down
next: jal read
  lw $t1, across
  lw $t2, down
  seq $t0, $v0, 'a'
  sub $t1, $t1, $t0
  seq $t0, $v0, 'd'
  add $t1, $t1, $t0
  seq $t0, $v0, 'w'
  sub $t2, $t2, $t0
  seq $t0, $v0, 's'
  add $t2, $t2, $t0
  sw $t1, across
  sw $t2, down
  sll $t0, $t2, 5
  add $t0, $t0, $t1
  lb $t0, table($t0)
  beqz $t0, back
  beq $t0, 2, won
  j next`,
  riscv: `back: li t1, 1
  sw t1, across, t0
  sw t1, down, t0
next: jal read
  lw t1, across
  lw t2, down
  addi t0, a0, -97
  seqz t0, t0
  sub t1, t1, t0
  addi t0, a0, -100
  seqz t0, t0
  add t1, t1, t0
  addi t0, a0, -119
  seqz t0, t0
  sub t2, t2, t0
  addi t0, a0, -115
  seqz t0, t0
  add t2, t2, t0
  sw t1, across, t0
  sw t2, down, t0
  slli t0, t2, 5
  add t0, t0, t1
  la t1, table
  add t0, t0, t1
  lb t0, 0(t0)
  beqz t0, back
  li t1, 2
  beq t0, t1, won
  j next`,
  spectrum: `  org 32768
back: ld hl,257
  ld (across),hl
next: call read
  ld de,(across)
  cp 'a'
  jr nz,not_a
  dec e
not_a: cp 'd'
  jr nz,not_d
  inc e
not_d: cp 'w'
  jr nz,not_w
  dec d
not_w: cp 's'
  jr nz,not_s
  inc d
not_s: ld (across),de
  ld l,d
  ld h,0
${"  add hl,hl\n".repeat(5)}  ld d,0
  add hl,de
  ld de,table
  add hl,de
  ld a,(hl)
  or a
  jr z,back
  cp 2
  jr z,won
  jr next`,
};

const LOCKS: Record<PuzzleMachine, string> = {
  dcpu16: `:back SET [place], 0
:next JSR read
  SET B, [place]
  IFN A, [table+B]
    SET PC, back
  ADD [place], 1
  IFE [place], 16
    SET PC, won
  SET PC, next`,
  mips: `back: sw $zero, place
next: jal read
  lw $t1, place
  lb $t0, table($t1)
  bne $t0, $v0, back
  addi $t1, $t1, 1
  sw $t1, place
  beq $t1, 16, won
  j next`,
  riscv: `back: sw zero, place, t0
next: jal read
  lw t1, place
  la t0, table
  add t0, t0, t1
  lb t0, 0(t0)
  bne t0, a0, back
  addi t1, t1, 1
  sw t1, place, t0
  li t0, 16
  beq t1, t0, won
  j next`,
  spectrum: `  org 32768
back: xor a
  ld (place),a
next: call read
  ld hl,(place)
  ld h,0
  ld de,table
  add hl,de
  cp (hl)
  jr nz,back
  ld hl,place
  inc (hl)
  ld a,(hl)
  cp 16
  jr z,won
  jr next`,
};

/** Keys w, a, s and d move, and a wall sends the player back to the start. */
export function mazeSource(machine: PuzzleMachine, moves = 100): string {
  return `${MAZES[machine]}${READERS[machine]}${corridor(moves).join(",")}\n`;
}

/** A wrong key starts the lock again. The same code handles all 16 keys, so coverage shows no progress. */
export function lockSource(machine: PuzzleMachine): string {
  const codes = Array.from("k3vq8zme1xu7rb5h", (key) => key.charCodeAt(0));
  return `${LOCKS[machine]}${READERS[machine]}${codes.join(",")}\n`;
}
