# Tetris for MIPS
#
# The rules, the labels and the five tasks follow the design of the HKUST COMP2611 Tetris project.
# Keys: a left, d right, s down, w rotate, p pause.
#
# The field is 10 squares wide and 23 high, with (0, 0) at the top left. Row 22 is the floor.
# This program keeps the field and makes every decision. The host only draws and plays sounds:
#
#   $v0  In                          Out       What the host does
#   100                              $v0 = id  Opens the game and picks the first block
#   101                                        Redraws the screen
#   102  $a0 sound, $a1 action                 Sounds: 0 music, 1 key, 2 row cleared, 3 game lost
#                                              Actions: 0 play once, 1 loop, 2 stop
#   103                              $v0 = id  Brings in the next block
#   104  $a0 x, $a1 y, $a2 mode                Shows the falling block there
#   105  $a0 x, $a1 y, $a2 mode                Fixes the falling block there
#   106                                        Shows that the game is over
#   107  $a0 row                               Removes the row and adds 1 to the score
#
# These syscalls change no register but $v0.
#
# Every procedure may rely on these registers, and must leave them and $sp as it found them:
#
#   $s0  address of current_block_id     $s3  address of block_mode
#   $s1  address of block_x_loc          $s4  address of basic_matrix_bitmap
#   $s2  address of block_y_loc          $s6  the time at which this turn began

        .data
input_key:          .word 0             # the key of this turn, or 0
game_status:        .word 0             # 0 playing, 1 lost
game_pause:         .word 0             # 1 while gravity is paused
auto_down_count:    .word 0             # turns since gravity last acted

current_block_id:   .word 0             # 0 to 6: I, J, L, O, S, T, Z
block_x_loc:        .word 0
block_y_loc:        .word 0
block_mode:         .word 0             # the rotation, 0 to 3

# Where each kind of block appears.
inital_x_loc:       .word 4, 5, 4, 4, 5, 5, 6
inital_y_loc:       .word 1, 1, 1, 1, 1, 1, 1

# A block's four squares, as signed offsets from its (x, y).
# Square k is at index id*16 + mode*4 + k of both tables.
mode_x_loc: #  mode 0           mode 1           mode 2           mode 3
        .byte -1,  0,  1,  2,   0,  0,  0,  0,  -1,  0,  1,  2,   0,  0,  0,  0    # I
        .byte -1, -1,  0,  1,  -1,  0,  0,  0,  -1,  0,  1,  1,   0,  0,  0,  1    # J
        .byte -1,  0,  1,  1,  -1,  0,  0,  0,  -1, -1,  0,  1,   0,  0,  0,  1    # L
        .byte  0,  0,  1,  1,   0,  0,  1,  1,   0,  0,  1,  1,   0,  0,  1,  1    # O
        .byte -1,  0,  0,  1,  -1, -1,  0,  0,  -1,  0,  0,  1,  -1, -1,  0,  0    # S
        .byte -1,  0,  0,  1,  -1,  0,  0,  0,  -1,  0,  1,  0,   0,  0,  0,  1    # T
        .byte -1,  0,  0,  1,   1,  1,  0,  0,  -1,  0,  0,  1,   1,  1,  0,  0    # Z
mode_y_loc: #  mode 0           mode 1           mode 2           mode 3
        .byte  0,  0,  0,  0,   1,  0, -1, -2,   0,  0,  0,  0,   1,  0, -1, -2    # I
        .byte -1,  0,  0,  0,   0,  0, -1, -2,  -1, -1, -1,  0,  -2, -1,  0, -2    # J
        .byte  0,  0,  0, -1,  -2, -2, -1,  0,  -1,  0, -1, -1,  -2, -1,  0,  0    # L
        .byte -1,  0, -1,  0,  -1,  0, -1,  0,  -1,  0, -1,  0,  -1,  0, -1,  0    # O
        .byte  0,  0, -1, -1,  -2, -1, -1,  0,   0,  0, -1, -1,  -2, -1, -1,  0    # S
        .byte  0, -1,  0,  0,  -1, -2, -1,  0,  -1, -1, -1,  0,  -2, -1,  0, -1    # T
        .byte -1, -1,  0,  0,  -2, -1, -1,  0,  -1, -1,  0,  0,  -2, -1, -1,  0    # Z

matrix_size:        .word 10, 23        # width, height

# A byte for each square, at y*10 + x. It counts the blocks fixed there, so 0 is empty.
basic_matrix_bitmap:
        .byte 0:220
        .byte 1:10                      # the floor

        .text
main:
        jal     init_game

# One turn, every 50 ms.
game_loop:
        jal     get_time
        move    $s6, $v0
        lw      $t0, game_status
        bnez    $t0, game_over
        jal     get_keyboard_input
        jal     process_player_input
        jal     check_auto_down
        li      $v0, 101                # redraw
        syscall
        move    $a0, $s6
        li      $a1, 50
        jal     have_a_nap
        j       game_loop

game_over:
        li      $v0, 106                # show that the game is over
        syscall
        li      $v0, 101
        syscall
        li      $a0, 3                  # the losing sound, once
        li      $a1, 0
        li      $v0, 102
        syscall
        li      $a0, 0                  # stop the music
        li      $a1, 2
        li      $v0, 102
        syscall
        li      $v0, 10                 # exit
        syscall

# ------------------------------------------------------------------------------------------------
# init_game: sets up $s0 to $s4, opens the game and starts the music.
init_game:
        addi    $sp, $sp, -4
        sw      $ra, 0($sp)
        la      $s0, current_block_id
        la      $s1, block_x_loc
        la      $s2, block_y_loc
        la      $s3, block_mode
        la      $s4, basic_matrix_bitmap
        li      $v0, 100
        syscall
        move    $a0, $v0
        jal     start_block
        li      $a0, 0                  # the music, in a loop
        li      $a1, 1
        li      $v0, 102
        syscall
        lw      $ra, 0($sp)
        addi    $sp, $sp, 4
        jr      $ra

# ------------------------------------------------------------------------------------------------
# start_block: makes a new block the current one, at its starting place.
#   In: $a0 = id
start_block:
        sw      $a0, 0($s0)
        sll     $t0, $a0, 2             # a word is 4 bytes
        lw      $t1, inital_x_loc($t0)
        sw      $t1, 0($s1)
        lw      $t1, inital_y_loc($t0)
        sw      $t1, 0($s2)
        sw      $zero, 0($s3)
        jr      $ra

# ------------------------------------------------------------------------------------------------
# get_time
#   Out: $v0 = the time in milliseconds, cut to 30 bits so that sums of times cannot overflow
get_time:
        li      $v0, 30
        syscall
        andi    $v0, $a0, 0x3fffffff
        jr      $ra

# ------------------------------------------------------------------------------------------------
# have_a_nap: sleeps through the rest of a turn, and for at least 1 ms.
#   In: $a0 = the time at which the turn began, $a1 = its length in ms
have_a_nap:
        addi    $sp, $sp, -8
        sw      $ra, 4($sp)
        add     $t0, $a0, $a1           # when the turn ends
        sw      $t0, 0($sp)
        jal     get_time
        lw      $t0, 0($sp)
        sub     $a0, $t0, $v0
        bgtz    $a0, nap_sleep
        li      $a0, 1
nap_sleep:
        li      $v0, 32
        syscall
        lw      $ra, 4($sp)
        addi    $sp, $sp, 8
        jr      $ra

# ------------------------------------------------------------------------------------------------
# get_keyboard_input: stores the waiting key in input_key, or 0 if there is none.
get_keyboard_input:
        lui     $t0, 0xffff             # the keyboard's registers are at 0xffff0000
        lw      $t1, 0($t0)
        andi    $t1, $t1, 1             # bit 0 says that a key is waiting
        beqz    $t1, keyboard_store
        lw      $t1, 4($t0)             # reading the key clears that bit
keyboard_store:
        sw      $t1, input_key
        jr      $ra

# ------------------------------------------------------------------------------------------------
# process_player_input: acts on input_key.
process_player_input:
        addi    $sp, $sp, -4
        sw      $ra, 0($sp)
        lw      $t0, input_key
        beqz    $t0, input_done
        la      $t1, block_move_left    # $t1 = the procedure for the key
        beq     $t0, 'a', input_act
        la      $t1, block_move_right
        beq     $t0, 'd', input_act
        la      $t1, block_rotate
        beq     $t0, 'w', input_act
        la      $t1, block_move_down
        beq     $t0, 's', input_act
        la      $t1, set_game_pause
        bne     $t0, 'p', input_done
input_act:
        li      $a0, 1                  # the key sound, even if the move is then refused
        li      $a1, 0
        li      $v0, 102
        syscall
        jalr    $t1
input_done:
        lw      $ra, 0($sp)
        addi    $sp, $sp, 4
        jr      $ra

# ------------------------------------------------------------------------------------------------
# set_game_pause: turns the pause on or off. It stops gravity only; the keys still work.
set_game_pause:
        lw      $t0, game_pause
        xori    $t0, $t0, 1
        sw      $t0, game_pause
        jr      $ra

# ------------------------------------------------------------------------------------------------
# check_auto_down: gravity. Moves the block down on every 20th turn that is not paused.
check_auto_down:
        lw      $t0, game_pause
        bnez    $t0, gravity_done
        lw      $t0, auto_down_count
        addi    $t0, $t0, 1
        sw      $t0, auto_down_count
        blt     $t0, 20, gravity_done
        sw      $zero, auto_down_count
        j       block_move_down         # $ra is untouched, so it returns to our caller
gravity_done:
        jr      $ra

# ------------------------------------------------------------------------------------------------
# block_move_left: moves the block one square to the left, if there is room.
block_move_left:
        addi    $sp, $sp, -4
        sw      $ra, 0($sp)
        lw      $a0, 0($s1)
        lw      $a1, 0($s2)
        lw      $a2, 0($s3)
        lw      $a3, 0($s0)
        addi    $a0, $a0, -1
        jal     check_movement_valid
        beqz    $v0, left_done
        sw      $a0, 0($s1)             # check_movement_valid keeps $a0 and $a1
        lw      $a2, 0($s3)
        li      $v0, 104                # show the block there
        syscall
left_done:
        li      $v0, 101
        syscall
        lw      $ra, 0($sp)
        addi    $sp, $sp, 4
        jr      $ra

# ------------------------------------------------------------------------------------------------
# block_move_down: moves the block down a row. If there is no room, fixes it where it is,
# clears full rows and brings in the next block, unless the game is lost.
block_move_down:
        addi    $sp, $sp, -4
        sw      $ra, 0($sp)
        lw      $a0, 0($s1)
        lw      $a1, 0($s2)
        lw      $a2, 0($s3)
        lw      $a3, 0($s0)
        addi    $a1, $a1, 1
        jal     check_movement_valid
        beqz    $v0, down_landed
        sw      $a1, 0($s2)
        j       down_show
down_landed:
        lw      $a0, 0($s1)
        lw      $a1, 0($s2)
        lw      $a2, 0($s3)
        lw      $a3, 0($s0)
        jal     update_basic_matrix
        jal     check_game_over
        bnez    $v0, down_show
        jal     check_full_row
        li      $v0, 103                # the next block
        syscall
        move    $a0, $v0
        jal     start_block
down_show:
        lw      $a0, 0($s1)
        lw      $a1, 0($s2)
        lw      $a2, 0($s3)
        li      $v0, 104
        syscall
        li      $v0, 101
        syscall
        lw      $ra, 0($sp)
        addi    $sp, $sp, 4
        jr      $ra

# ------------------------------------------------------------------------------------------------
# check_game_over: the game is lost when a block had no room to appear and was fixed on top of
# another, so that a byte in rows 0 and 1 is greater than 1.
#   Out: $v0 = 1 and game_status = 1 if the game is lost, otherwise $v0 = 0
check_game_over:
        move    $t0, $s4
        addi    $t1, $s4, 20            # just past row 1
over_square:
        lb      $t2, 0($t0)
        bgt     $t2, 1, over_lost
        addi    $t0, $t0, 1
        bne     $t0, $t1, over_square
        li      $v0, 0
        jr      $ra
over_lost:
        li      $v0, 1
        sw      $v0, game_status
        jr      $ra

# ------------------------------------------------------------------------------------------------
# check_full_row: removes full rows, the top one first, until there are none.
check_full_row:
        addi    $sp, $sp, -4
        sw      $ra, 0($sp)
full_from_top:
        li      $a0, 0                  # the row
        lw      $a1, matrix_size        # the width
full_scan_row:
        mul     $t0, $a0, $a1
        add     $t0, $t0, $s4           # the row's first square
        add     $t1, $t0, $a1           # just past its last
full_scan_square:
        lb      $t2, 0($t0)
        beqz    $t2, full_next_row
        addi    $t0, $t0, 1
        bne     $t0, $t1, full_scan_square
        jal     process_full_row
        j       full_from_top
full_next_row:
        addi    $a0, $a0, 1
        blt     $a0, 22, full_scan_row  # the floor is full, but it stays
        lw      $ra, 0($sp)
        addi    $sp, $sp, 4
        jr      $ra

# ================================================================================================
# Task 1: block_move_right
#
# Move the block one square to the right, if there is room.
#   Ask check_movement_valid about x + 1. If it answers 1, store the new x in block_x_loc and
#   show the block there with syscall 104. Otherwise change nothing.
#   A procedure that uses jal must save $ra first; block_move_left shows how.
block_move_right:
# --- Task 1: your code starts here ---

        jr      $ra
# --- Task 1: your code ends here ---

# ================================================================================================
# Task 2: block_rotate
#
# Turn the block to its next mode, if there is room. After mode 3 comes mode 0; x and y stay.
#   Ask check_movement_valid about the next mode. If it answers 1, store that mode in block_mode
#   and show the block with syscall 104. Otherwise change nothing.
block_rotate:
# --- Task 2: your code starts here ---

        jr      $ra
# --- Task 2: your code ends here ---

# ================================================================================================
# Task 3: check_movement_valid
#
# Say whether a block fits at a place.
#   In:   $a0 = x, $a1 = y, $a2 = mode, $a3 = id
#   Out:  $v0 = 1 if all four squares are inside the field (0 <= x < 10, 0 <= y < 23) and their
#         bytes in basic_matrix_bitmap are 0, otherwise $v0 = 0
#   Keep: $a0 and $a1, which the callers use afterwards
#   The offsets in mode_x_loc and mode_y_loc are signed bytes.
check_movement_valid:
# --- Task 3: your code starts here ---

        li      $v0, 1                  # for now, every position is allowed
        jr      $ra
# --- Task 3: your code ends here ---

# ================================================================================================
# Task 4: update_basic_matrix
#
# Fix a block into the field.
#   In: $a0 = x, $a1 = y, $a2 = mode, $a3 = id
#   Add 1 to each of the block's four bytes in basic_matrix_bitmap, and tell the host with
#   syscall 105. Do add, not set: check_game_over finds a lost game by a byte that has reached 2.
update_basic_matrix:
# --- Task 4: your code starts here ---

        jr      $ra
# --- Task 4: your code ends here ---

# ================================================================================================
# Task 5: process_full_row
#
# Remove one full row.
#   In: $a0 = the row, $a1 = the width (10)
#   In basic_matrix_bitmap, move every row above it down by one, and fill row 0 with zeros.
#   Then tell the host with syscall 107, and play sound 2 once with syscall 102.
process_full_row:
# --- Task 5: your code starts here ---

        jr      $ra
# --- Task 5: your code ends here ---
