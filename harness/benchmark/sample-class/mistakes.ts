import { bodyOf, withTasks } from "./lab.ts";

interface Mistake {
  task: number;
  name: string;
  edits: string[];
}

/** A task, what the student got wrong, and the text of the game's answer to replace, as `bodyOf` spells it. */
const ROWS: [number, string, ...string[]][] = [
  [1, "moves left", "addi $a0, $a0, 1", "addi $a0, $a0, -1"],
  [1, "ignores the answer of Task 3", "beqz $v0, right_done; ", ""],
  [
    1,
    "asks about the old position",
    "addi $a0, $a0, 1; jal check_movement_valid",
    "jal check_movement_valid; addi $a0, $a0, 1",
  ],
  [1, "does not pass the id", "lw $a3, 0($s0); ", ""],
  [1, "does not store x", "sw $a0, 0($s1); ", ""],
  [1, "stores x in block_y_loc", "sw $a0, 0($s1)", "sw $a0, 0($s2)"],
  [1, "forgets syscall 104", "li $v0, 104; syscall; ", ""],
  [1, "shows a refused move", "right_done:", "right_done: li $v0, 104; syscall"],
  [1, "does not restore $ra", "lw $ra, 0($sp); ", ""],
  [1, "does not restore $sp", "addi $sp, $sp, 4; ", ""],
  [1, "overwrites the pointer in $s1", "sw $a0, 0($s1)", "sw $a0, 0($s1); move $s1, $a0"],
  [2, "goes on to mode 4", "andi $a2, $a2, 3; ", ""],
  [2, "wraps round after mode 2", "andi $a2, $a2, 3", "rem $a2, $a2, 3"],
  [2, "turns the other way", "addi $a2, $a2, 1", "addi $a2, $a2, 3"],
  [2, "asks about mode 4", "andi $a2, $a2, 3; sw $a2, 0($sp)", "andi $t0, $a2, 3; sw $t0, 0($sp)"],
  [2, "stores the mode before asking", "sw $a2, 0($sp)", "sw $a2, 0($sp); sw $a2, 0($s3)"],
  [2, "shows the old mode", "sw $a2, 0($s3)", "lw $t0, 0($s3); sw $a2, 0($s3); move $a2, $t0"],
  [2, "calls syscall 105 for 104", "li $v0, 104", "li $v0, 105"],
  [2, "clobbers $s6", "sw $a2, 0($sp)", "sw $a2, 0($sp); li $s6, 0"],
  [3, "has no right-wall check", "bgeu $t2, 10, valid_done", "bltz $t2, valid_done"],
  [3, "has no left-wall check", "bgeu $t2, 10, valid_done", "bge $t2, 10, valid_done"],
  [3, "has no check for the top", "bgeu $t3, 23, valid_done", "bge $t3, 23, valid_done"],
  [3, "allows column 10", "bgeu $t2, 10", "bgtu $t2, 10"],
  [3, "refuses column 9", "bgeu $t2, 10", "bgeu $t2, 9"],
  [3, "refuses row 0", "bgeu $t3, 23, valid_done", "blez $t3, valid_done"],
  [3, "refuses row 21", "bgeu $t3, 23", "bgeu $t3, 21"],
  [3, "ignores fixed squares", "bnez $t3, valid_done; ", ""],
  [3, "checks three squares", "addi $t1, $t0, 4", "addi $t1, $t0, 3"],
  [3, "ignores the mode", "add $t0, $t0, $a2; ", ""],
  [3, "reads offsets unsigned", "lb $t2, mode_x_loc", "lbu $t2, mode_x_loc"],
  [3, "reads a word of the field", "lb $t3, 0($t3)", "lw $t3, 0($t3)"],
  [3, "uses the block's x, not the argument", "add $t2, $t2, $a0", "lw $t4, 0($s1); add $t2, $t2, $t4"],
  [3, "clobbers $a0", "valid_done:", "valid_done: move $a0, $t2"],
  [3, "clobbers $s4", "add $t3, $t3, $s4; lb $t3, 0($t3)", "add $s4, $s4, $t3; lb $t3, 0($s4)"],
  [
    3,
    "leaks stack on an early exit",
    "li $v0, 0; valid_square:",
    "addi $sp, $sp, -4; li $v0, 0; valid_square:",
    "li $v0, 1",
    "li $v0, 1; addi $sp, $sp, 4",
  ],
  [3, "loops for ever", "addi $t0, $t0, 1; ", ""],
  [4, "sets instead of adds", "addi $t4, $t4, 1", "li $t4, 1"],
  [4, "adds the id", "addi $t4, $t4, 1", "add $t4, $t4, $a3"],
  [4, "fixes three squares", "addi $t1, $t0, 4", "addi $t1, $t0, 3"],
  [4, "takes 23 for the width", "mul $t3, $t3, 10", "mul $t3, $t3, 23"],
  [4, "stores a word", "sb $t4", "sw $t4"],
  [4, "forgets syscall 105", "li $v0, 105; syscall; ", ""],
  [4, "calls syscall 105 for each square", "sb $t4, 0($t3)", "sb $t4, 0($t3); li $v0, 105; syscall"],
  [4, "clobbers $s4", "li $v0, 105", "move $s4, $t3; li $v0, 105"],
  [4, "exits", "jr $ra", "li $v0, 10; syscall"],
  [
    5,
    "skips row 0",
    "beq $t0, $s4, shift_done",
    "add $t3, $s4, $a1; beq $t0, $t3, shift_done",
    "shift_done:",
    "shift_done: move $t0, $s4",
  ],
  [5, "does not empty row 0", "sb $zero, 0($t0); ", ""],
  [5, "empties nine squares of row 0", "add $t1, $s4, $a1", "addi $t1, $s4, 9"],
  [5, "always removes the bottom row", "mul $t0, $a0, $a1", "li $t0, 210"],
  [5, "starts a row too low", "mul $t0, $a0, $a1", "addi $t0, $a0, 1; mul $t0, $t0, $a1"],
  [5, "only empties the row", "lb $t1, 0($t0)", "li $t1, 0"],
  [5, "forgets syscall 107", "li $v0, 107; syscall; ", ""],
  [5, "gives syscall 107 a used-up counter", "li $v0, 107", "li $a0, 0; li $v0, 107"],
  [5, "gives syscall 102 the row and the width", "li $a0, 2; li $a1, 0; ", ""],
  [5, "clobbers $s0", "shift_done:", "shift_done: li $s0, 0"],
  [5, "loops for ever", "addi $t0, $t0, -1; ", ""],
];

export const MISTAKES: Mistake[] = ROWS.map(([task, name, ...edits]) => ({ task, name, edits }));

/** At most one mistake for each task. */
export function withMistakes(game: string, mistakes: readonly Mistake[]): string {
  const spoil = ({ task, name, edits }: Mistake): [number, string] => {
    let body = bodyOf(game, task);
    for (let at = 0; at < edits.length; at += 2) {
      if (!body.includes(edits[at])) throw new Error(`"${name}" needs \`${edits[at]}\` in Task ${task}: ${body}`);
      body = body.replace(edits[at], () => edits[at + 1]);
    }
    return [task, body];
  };
  return withTasks(game, Object.fromEntries(mistakes.map(spoil)));
}
