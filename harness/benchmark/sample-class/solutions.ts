import { withTasks } from "./lab.ts";

/**
 * Never calls Task 3 from Tasks 1 and 2, reads the size from `matrix_size`, walks squares backwards and rows downwards,
 * uses $s5 and $s7 freely, has data of its own, leaves out syscall 101, and plays extra sounds.
 */
const SELF_RELIANT = {
  1: `move $s7, $ra
      lw $a0, block_x_loc; addi $a0, $a0, 1; lw $a1, block_y_loc; lw $a2, block_mode
      jal my_collides; bnez $v1, my_bump
      sw $a0, block_x_loc
      my_show: lw $a0, ($s1); lw $a1, ($s2); lw $a2, ($s3); li $v0, 104; syscall; jr $s7
      my_bump: li $a0, 1; li $a1, 0; li $v0, 102; syscall; j my_show
      my_collides: lw $t0, current_block_id; mul $t0, $t0, 16; mul $t1, $a2, 4; add $t0, $t0, $t1
      li $s5, 3; li $v1, 1
      my_square: add $t1, $t0, $s5; lb $t2, mode_y_loc($t1); lb $t1, mode_x_loc($t1)
      add $t1, $t1, $a0; add $t2, $t2, $a1
      lw $t3, matrix_size; bltz $t2, my_out; bge $t1, $t3, my_out; bltz $t1, my_out
      mult $t2, $t3; mflo $t2; add $t2, $t2, $t1; lbu $t2, basic_matrix_bitmap($t2); bgtz $t2, my_out
      addi $s5, $s5, -1; bgez $s5, my_square
      li $v1, 0
      my_out: jr $ra`,
  2: `move $s7, $ra
      lw $a2, ($s3); addi $a2, $a2, 1; li $t0, 4; div $a2, $t0; mfhi $a2
      lw $a0, ($s1); lw $a1, ($s2)
      jal my_collides; bnez $v1, my_bump
      sw $a2, ($s3); j my_show`,
  3: `.data; my_saved: .word 0, 0; .text
      sw $a0, my_saved; sw $a1, my_saved+4
      sll $a3, $a3, 4; sll $a2, $a2, 2; add $a3, $a3, $a2; li $a2, 4
      la $t9, matrix_size; lw $t8, 0($t9); lw $t9, 4($t9)
      my_check: lw $a0, my_saved; lw $a1, my_saved+4
      lb $t0, mode_x_loc($a3); add $a0, $a0, $t0; lb $t0, mode_y_loc($a3); add $a1, $a1, $t0
      slt $v0, $a1, $t9; slt $t0, $a0, $t8; and $v0, $v0, $t0
      or $t0, $a0, $a1; sge $t0, $t0, $zero; and $v0, $v0, $t0; beqz $v0, my_checked
      mul $t0, $a1, $t8; add $t0, $t0, $a0; lb $t0, basic_matrix_bitmap($t0); seq $v0, $t0, $zero; beqz $v0, my_checked
      addi $a3, $a3, 1; addi $a2, $a2, -1; bnez $a2, my_check
      my_checked: lw $a0, my_saved; lw $a1, my_saved+4; jr $ra`,
  4: `li $v0, 105; syscall
      sll $s5, $a3, 4; sll $a2, $a2, 2; add $s5, $s5, $a2; li $s7, 3
      my_fix: add $t0, $s5, $s7; lb $t1, mode_y_loc($t0); lb $t0, mode_x_loc($t0)
      add $t1, $t1, $a1; lw $t2, matrix_size; mul $t1, $t1, $t2; add $t1, $t1, $t0; add $t1, $t1, $a0
      lbu $t0, basic_matrix_bitmap($t1); addiu $t0, $t0, 1; sb $t0, basic_matrix_bitmap($t1)
      addi $s7, $s7, -1; bgez $s7, my_fix
      li $a0, 1; li $a1, 0; li $v0, 102; syscall; jr $ra`,
  5: `move $s5, $a0; li $a0, 2; li $a1, 0; li $v0, 102; syscall
      move $a0, $s5; li $v0, 107; syscall
      lw $t9, matrix_size; li $t0, 0
      my_column: li $t1, 0; li $t2, 0; add $t3, $s4, $t0
      my_carry: lb $t4, ($t3); sb $t2, ($t3); move $t2, $t4; add $t3, $t3, $t9
      addi $t1, $t1, 1; ble $t1, $s5, my_carry
      addi $t0, $t0, 1; blt $t0, $t9, my_column
      jr $ra`,
};

/**
 * Moves first and takes it back if need be, counts on $t and $a registers surviving Task 3, hard-codes the size, leaves
 * the floor to its bytes, borrows saved registers and restores them, prints as it goes, and stops at an empty row.
 */
const TRUSTING = {
  1: `subu $sp, $sp, 4; sw $ra, ($sp)
      lw $t7, ($s1); addi $a0, $t7, 1; sw $a0, ($s1); lw $a1, ($s2); lw $a2, ($s3); lw $a3, ($s0)
      jal check_movement_valid
      beq $v0, 1, r_ok; sw $t7, ($s1); j r_end
      r_ok: li $v0, 104; syscall
      r_end: lw $ra, ($sp); addu $sp, $sp, 4; jr $ra`,
  2: `move $t7, $ra
      lw $a3, ($s0); lw $a2, ($s3); lw $a1, ($s2); lw $a0, ($s1)
      addi $a2, $a2, 1; bne $a2, 4, t_ask; li $a2, 0
      t_ask: jal check_movement_valid; beq $v0, $zero, t_end
      li $v0, 104; syscall; sw $a2, ($s3); li $v0, 101; syscall
      t_end: jr $t7`,
  3: `addi $sp, $sp, -12; sw $ra, 0($sp); sw $s0, 4($sp); sw $s1, 8($sp)
      li $s0, 0; li $s1, 1
      c_next: jal c_locate
      blt $t1, 0, c_bad; bgt $t1, 9, c_bad; blt $t2, 0, c_bad
      lb $t0, ($v1); bne $t0, 1, c_good
      c_bad: li $s1, 0
      c_good: addi $s0, $s0, 1; bne $s0, 4, c_next
      move $v0, $s1; lw $ra, 0($sp); lw $s0, 4($sp); lw $s1, 8($sp); addi $sp, $sp, 12; jr $ra
      c_locate: sll $t0, $a3, 2; add $t0, $t0, $a2; sll $t0, $t0, 2; add $t0, $t0, $s0
      la $t1, mode_x_loc; add $t1, $t1, $t0; lb $t1, ($t1); add $t1, $t1, $a0
      la $t2, mode_y_loc; add $t2, $t2, $t0; lb $t2, ($t2); add $t2, $t2, $a1
      sll $v1, $t2, 3; add $v1, $v1, $t2; add $v1, $v1, $t2; add $v1, $v1, $t1; add $v1, $v1, $s4; jr $ra`,
  4: `move $t6, $ra; move $t5, $s0; li $s0, 0
      u_next: jal c_locate; lb $t0, ($v1); add $t0, $t0, 1; sb $t0, ($v1)
      addi $s0, $s0, 1; blt $s0, 4, u_next
      move $s0, $t5; lw $a0, ($s1); lw $a1, ($s2); lw $a2, ($s3); li $v0, 105; syscall; jr $t6`,
  5: `li $v0, 1; syscall; li $v0, 107; syscall
      p_row: mul $t0, $a0, 10; add $t0, $t0, $s4; li $t1, 0; li $t3, 0
      p_square: li $t2, 0; beqz $a0, p_store; lb $t2, -10($t0)
      p_store: sb $t2, ($t0); or $t3, $t3, $t2; addi $t0, $t0, 1; addi $t1, $t1, 1; bne $t1, $a1, p_square
      addi $a0, $a0, -1; bnez $t3, p_row
      li $v0, 102; li $a0, 2; li $a1, 0; syscall; jr $ra`,
};

/** The labels that the course's own skeleton has too. */
const COURSE_LABELS = `input_key game_status game_pause auto_down_count current_block_id block_x_loc block_y_loc
  block_mode inital_x_loc inital_y_loc mode_x_loc mode_y_loc matrix_size basic_matrix_bitmap main init_game game_loop
  game_over get_time have_a_nap get_keyboard_input process_player_input block_move_left block_move_down check_game_over
  check_full_row check_auto_down set_game_pause block_move_right block_rotate check_movement_valid update_basic_matrix
  process_full_row`.split(/\s+/);

/** As if begun from another skeleton: no other label is ours, the data has moved, and `.data` has an instruction in it. */
function onAnotherSkeleton(source: string): string {
  const ours = Array.from(source.matchAll(/^(\w+):/gm), ([, label]) => label).filter(
    (label) => !COURSE_LABELS.includes(label),
  );
  return source
    .replace(new RegExp(`\\b(${ours.join("|")})\\b`, "g"), (label) => `L${ours.indexOf(label)}`)
    .replace(/^input_key:/m, 'title: .asciiz "Tetris"\nadd $t0, $t0, $t0\n$&')
    .replace(/^block_y_loc:/m, "scratch: .space 12\n$&")
    .replace(/^basic_matrix_bitmap:/m, "flags: .byte 0, 0, 0\n$&")
    .replaceAll("\n", "\r\n");
}

/** Correct answers that are written quite unlike the game's own, and unlike each other. */
export function solutionsOf(game: string): Record<string, string> {
  return {
    "self-reliant": withTasks(game, SELF_RELIANT),
    trusting: onAnotherSkeleton(withTasks(game, TRUSTING)),
  };
}
