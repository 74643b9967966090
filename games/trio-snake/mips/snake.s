# Snake for MIPS, one of four that play the same
# game. ../README.md has the rules.
# Steer with W, A, S and D.
#
# Bitmap Display
#   Unit width in pixels: 2
#   Unit height in pixels: 2
#   Display width in pixels: 256
#   Display height in pixels: 192
#   Base address for display: 0x10040000 (heap)
#
# The display is a word for each dot, so drawing a
# tile takes 64 stores. There are registers enough
# for the game's state to stay in them:
#   $s0 head     $s2 heading    $s4 resting
#   $s1 tail     $s3 room       $s7 the board

        .eqv SCREEN   0x10040000
        .eqv LINE     512     # bytes in a row of dots
        .eqv KEYBOARD 0xffff0000

        .eqv CELLS    192     # 12 rows of 16
        .eqv UP       1       # directions, as link bits
        .eqv RIGHT    2
        .eqv DOWN     4
        .eqv LEFT     8
        .eqv APPLE    15      # tiles
        .eqv DIGIT    16
        .eqv BAR      26
        .eqv WRECK    27
        .eqv ICON     28
        .eqv START    101     # the head's first cell
        .eqv REST     8       # moves between games

# A procedure that calls another begins and ends so.
        .macro enter
        addiu $sp, $sp, -4
        sw    $ra, 0($sp)
        .end_macro
        .macro leave
        lw    $ra, 0($sp)
        addiu $sp, $sp, 4
        jr    $ra
        .end_macro

main:   la    $s7, board
        jal   new_game

turn:   jal   read_key
        bnez  $s4, idle
        jal   steer
        jal   advance
turned: li    $a0, 140
        li    $v0, 32         # sleep for $a0 ms
        syscall
        j     turn

idle:   addiu $s4, $s4, -1
        bnez  $s4, turned
        jal   new_game
        j     turned

# ---- The rules ------------------------------------

new_game:
        enter
        li    $a0, 0
wipe:   sltiu $a1, $a0, 16
        mul   $a1, $a1, BAR   # the top row, or else 0
        addu  $t0, $s7, $a0
        lbu   $t0, 0($t0)
        beq   $t0, $a1, wiped # draw only what changes
        jal   put
wiped:  addiu $a0, $a0, 1
        bne   $a0, CELLS, wipe
        la    $a2, opening
        lbu   $a0, 0($a2)
lay:    lbu   $a1, 1($a2)
        jal   put
        addiu $a2, $a2, 2
        lbu   $a0, 0($a2)
        bnez  $a0, lay
        li    $s0, START
        addiu $s1, $s0, -2
        li    $s2, RIGHT
        li    $s3, 173        # 11 rows, less the snake
        li    $s4, 0
        jal   place_apple
        leave

# Turns to direction $v0, unless it is 0 or backwards.
steer:  beqz  $v0, steered
        lbu   $t0, opposite($v0)
        beq   $t0, $s2, steered
        move  $s2, $v0
steered:
        jr    $ra

# Takes the head one cell on.
advance:
        enter
        move  $a0, $s0
        lb    $t0, steps($s2)
        addu  $a2, $s0, $t0   # the cell ahead
        bgeu  $a2, CELLS, crash
        xor   $t0, $a2, $s0   # only a step over a side
        andi  $t0, $t0, 31    # flips all five low bits
        beq   $t0, 31, crash
        addu  $t0, $s7, $a2
        lbu   $a3, 0($t0)
        beqz  $a3, free
        bne   $a3, APPLE, crash

free:   addu  $t0, $s7, $s0
        lbu   $a1, 0($t0)     # the head becomes body,
        xori  $a1, $a1, 15
        or    $a1, $a1, $s2   # linked to the new one
        jal   put
        move  $s0, $a2
        move  $a0, $a2
        lbu   $a1, opposite($s2)
        xori  $a1, $a1, 15
        jal   put
        bnez  $a3, grow
        jal   drag_tail
        leave

grow:   jal   add_point
        addiu $s3, $s3, -1
        beqz  $s3, over       # it fills the board
        jal   place_apple
        leave

crash:  li    $a1, WRECK
        jal   put
over:   li    $s4, REST
        leave

# The tail's one link says where it goes next.
drag_tail:
        enter
        addu  $t0, $s7, $s1
        lbu   $a2, 0($t0)
        move  $a0, $s1
        li    $a1, 0
        jal   put
        lb    $t0, steps($a2)
        addu  $s1, $s1, $t0
        addu  $t0, $s7, $s1
        lbu   $a1, 0($t0)
        lbu   $t0, opposite($a2)
        xor   $a1, $a1, $t0   # cut the link behind it
        move  $a0, $s1
        jal   put
        leave

# The score is the digits in cells 2 to 4.
add_point:
        enter
        li    $a0, 5
carry:  addiu $a0, $a0, -1
        addu  $t0, $s7, $a0
        lbu   $a1, 0($t0)
        addiu $a1, $a1, 1
        bne   $a1, BAR, digit # BAR comes after the 9
        li    $a1, DIGIT
digit:  jal   put
        beq   $a1, DIGIT, carry
        leave

# Tries random cells until one is empty.
place_apple:
        enter
again:  jal   random
        andi  $a0, $v0, 255
        bgeu  $a0, CELLS, again
        addu  $t0, $s7, $a0
        lbu   $t0, 0($t0)
        bnez  $t0, again
        li    $a1, APPLE
        jal   put
        leave

# $v0 = the next number of a 16-bit xorshift, in its
# low half.
random: lhu   $v0, seed
        sll   $t0, $v0, 7
        xor   $v0, $v0, $t0
        andi  $v0, $v0, 0xffff
        srl   $t0, $v0, 9
        xor   $v0, $v0, $t0
        sll   $t0, $v0, 8
        xor   $v0, $v0, $t0
        sh    $v0, seed
        jr    $ra

# ---- The machine ----------------------------------

# $v0 = the direction of the last key typed, or 0.
read_key:
        li    $t0, KEYBOARD
        lw    $v0, 0($t0)
        andi  $v0, $v0, 1     # has one come?
        beqz  $v0, got_key
        lw    $t0, 4($t0)
        li    $v0, UP
        beq   $t0, 'w', got_key
        li    $v0, RIGHT
        beq   $t0, 'd', got_key
        li    $v0, DOWN
        beq   $t0, 's', got_key
        li    $v0, LEFT
        beq   $t0, 'a', got_key
        li    $v0, 0
got_key:
        jr    $ra

# Puts tile $a1 in cell $a0, and draws it.
# Changes only $t registers.
put:    addu  $t0, $s7, $a0
        sb    $a1, 0($t0)
        srl   $t1, $a0, 4     # the cell's row
        andi  $t2, $a0, 15    # and column
        li    $t5, 0x3a4a66   # the bar's paper
        beqz  $t1, ink
        xor   $t0, $t1, $t2
        andi  $t0, $t0, 1
        sll   $t0, $t0, 2
        lw    $t5, lawn($t0)  # or a square of the lawn
ink:    sll   $t0, $a1, 2
        lw    $t6, inks($t0)
        sll   $t1, $t1, 12    # 8 lines for a row
        sll   $t2, $t2, 5     # 8 words for a column
        li    $t0, SCREEN
        addu  $t0, $t0, $t1
        addu  $t0, $t0, $t2   # the top left dot
        la    $t1, tiles
        sll   $t2, $a1, 3
        addu  $t1, $t1, $t2
        addiu $t7, $t1, 8     # where the tile ends
line:   lbu   $t2, 0($t1)
        addiu $t3, $t0, 32    # from right to left
dot:    andi  $t4, $t2, 1
        move  $t8, $t5
        movn  $t8, $t6, $t4   # ink, if the bit is set
        addiu $t3, $t3, -4
        sw    $t8, 0($t3)
        srl   $t2, $t2, 1
        bne   $t3, $t0, dot
        addiu $t0, $t0, LINE
        addiu $t1, $t1, 1
        bne   $t1, $t7, line
        jr    $ra

# ---- Data -----------------------------------------

        .data
seed:   .half 1
board:  .byte -1:CELLS        # no tile: all get drawn

# By direction:    up  right  down       left
steps:    .byte 0, -16, 1, 0, 16, 0,0,0, -1
opposite: .byte 0, DOWN, LEFT, 0, UP, 0,0,0, RIGHT

# Cells and their tiles at the start of a game.
opening:
        .byte 1, ICON, 2, DIGIT, 3, DIGIT, 4, DIGIT
        .byte 99, RIGHT, 100, 10, START, 7, 0

lawn:   .word 0x121a26, 0x182232

# The colour of each tile.
        .eqv BODY  0x3fc98a
        .eqv HEAD  0x9af0c0
        .eqv RED   0xff5d5d
        .eqv WHITE 0xffffff
inks:   .word 0, BODY, BODY, BODY, BODY, BODY, BODY
        .word HEAD, BODY, BODY, BODY, HEAD, BODY
        .word HEAD, HEAD, RED
        .word WHITE:12
        .word RED

# A byte for each row, with bit 7 at the left.
tiles:
  .byte 0x00,0x00,0x00,0x00,0x00,0x00,0x00,0x00 #  0 empty
  .byte 0x7e,0x7e,0x7e,0x3c,0x3c,0x18,0x18,0x00 #  1 tail
  .byte 0x00,0x07,0x1f,0x7f,0x7f,0x1f,0x07,0x00 #  2 tail
  .byte 0x7e,0x7f,0x7f,0x67,0x67,0x3f,0x1f,0x00 #  3 bend
  .byte 0x00,0x18,0x18,0x3c,0x3c,0x7e,0x7e,0x7e #  4 tail
  .byte 0x7e,0x7e,0x7e,0x66,0x66,0x7e,0x7e,0x7e #  5 body
  .byte 0x00,0x1f,0x3f,0x67,0x67,0x7f,0x7f,0x7e #  6 bend
  .byte 0x3c,0xfe,0xf7,0xff,0xff,0xf7,0xfe,0x3c #  7 head
  .byte 0x00,0xe0,0xf8,0xfe,0xfe,0xf8,0xe0,0x00 #  8 tail
  .byte 0x7e,0xfe,0xfe,0xe6,0xe6,0xfc,0xf8,0x00 #  9 bend
  .byte 0x00,0xff,0xff,0xe7,0xe7,0xff,0xff,0x00 # 10 body
  .byte 0x3c,0x7e,0xff,0xdb,0xff,0xff,0x7e,0x7e # 11 head
  .byte 0x00,0xf8,0xfc,0xe6,0xe6,0xfe,0xfe,0x7e # 12 bend
  .byte 0x3c,0x7f,0xef,0xff,0xff,0xef,0x7f,0x3c # 13 head
  .byte 0x7e,0x7e,0xff,0xff,0xdb,0xff,0x7e,0x3c # 14 head
  .byte 0x0c,0x10,0x7e,0xdf,0xbf,0xff,0x7e,0x3c # 15 apple
  .byte 0x00,0x3c,0x66,0x66,0x66,0x66,0x3c,0x00 # 16 "0"
  .byte 0x00,0x18,0x38,0x18,0x18,0x18,0x3c,0x00 # 17 "1"
  .byte 0x00,0x7c,0x06,0x3c,0x60,0x60,0x7e,0x00 # 18 "2"
  .byte 0x00,0x7c,0x06,0x1c,0x06,0x06,0x7c,0x00 # 19 "3"
  .byte 0x00,0x66,0x66,0x66,0x7e,0x06,0x06,0x00 # 20 "4"
  .byte 0x00,0x7e,0x60,0x7c,0x06,0x06,0x7c,0x00 # 21 "5"
  .byte 0x00,0x3c,0x60,0x7c,0x66,0x66,0x3c,0x00 # 22 "6"
  .byte 0x00,0x7e,0x06,0x0c,0x18,0x18,0x18,0x00 # 23 "7"
  .byte 0x00,0x3c,0x66,0x3c,0x66,0x66,0x3c,0x00 # 24 "8"
  .byte 0x00,0x3c,0x66,0x66,0x3e,0x06,0x3c,0x00 # 25 "9"
  .byte 0x00,0x00,0x00,0x00,0x00,0x00,0x00,0x00 # 26 bar
  .byte 0x99,0x5a,0x3c,0xe7,0xe7,0x3c,0x5a,0x99 # 27 wreck
  .byte 0x00,0x08,0x2c,0x7e,0x7e,0x7e,0x3c,0x00 # 28 icon
