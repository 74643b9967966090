/** Twenty lines in a dialect: labels, a comment, data, and references backwards and forwards. */
type Routine = (n: number) => string;

const mips: Routine = (n) => `# Routine ${n} sums a table.
        .data
table${n}: .word ${n}, 2, 3, 4
        .text
sum${n}:  addi  $sp, $sp, -4
        sw    $ra, 0($sp)
        la    $t0, table${n}
        li    $t1, 4
        move  $v0, $zero
loop${n}: lw    $t2, 0($t0)       # the next entry
        addu  $v0, $v0, $t2
        sll   $t3, $t2, 2
        blt   $t3, $v0, skip${n}
        ori   $v0, $v0, 0x${(n & 0xfff).toString(16)}
skip${n}: addiu $t0, $t0, 4
        addi  $t1, $t1, -1
        bnez  $t1, loop${n}
        lw    $ra, 0($sp)
        addi  $sp, $sp, 4
        jr    $ra
`;

/** The 16-bit machines hold about 20,000 lines, so a longer source starts again at the same address. */
const ROUTINES_IN_MEMORY = 1000;

const spectrum: Routine = (n) => `${n % ROUTINES_IN_MEMORY ? `; Routine ${n} sums a table.` : "        org 6000h"}
sum${n}:  push bc
        ld hl,table${n}
        ld b,4
        xor a
loop${n}: add a,(hl)              ; the next entry
        ld (ix+2),a
        cp ${n & 0xff}
        jr c,skip${n}
        set 3,a
        call sum${n}
skip${n}: inc hl
        ld e,a
        rlca
        and 0fh
        djnz loop${n}
        ld (table${n}+1),a
        pop bc
        ret
table${n}: db ${n & 0xff},2,3,4
`;

const dcpu16: Routine = (n) => `${n % ROUTINES_IN_MEMORY ? `; Routine ${n} sums a table.` : "        .org 0"}
:sum${n}  SET PUSH, B
        SET I, table${n}
        SET B, 4
        SET A, 0
:loop${n} ADD A, [I]              ; the next entry
        SET [0x8000+B], A
        IFG A, ${n & 0xff}
          SET PC, skip${n}
        BOR A, 8
        JSR sum${n}
:skip${n} ADD I, 1
        SHL A, 1
        SUB B, 1
        IFN B, 0
          SET PC, loop${n}
        SET [table${n}+1], A
        SET B, POP
        SET PC, POP
:table${n} DAT ${n & 0xff}, 2, 3, 4
`;

export const ROUTINES: Readonly<Record<string, Routine>> = { dcpu16, mips, spectrum };
export const ROUTINE_LINES = 20;

export function longSource(machine: string, lines: number): string {
  return Array.from({ length: lines / ROUTINE_LINES }, (_, n) => ROUTINES[machine](n)).join("");
}
