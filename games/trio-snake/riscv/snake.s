# Snake for RISC-V, one of four that play the
# same game. ../README.md has the rules.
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
#   s0 head     s2 heading    s4 resting
#   s1 tail     s3 room       s7 the board
# A load cannot add a label to a register, so s8 and
# s9 point at `steps` and `opposite`. s5 and a3 keep
# a routine's own values while it calls `put`.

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
        addi  sp, sp, -4
        sw    ra, 0(sp)
        .end_macro
        .macro leave
        lw    ra, 0(sp)
        addi  sp, sp, 4
        ret
        .end_macro

main:   la    s7, board
        la    s8, steps
        la    s9, opposite
        jal   new_game

turn:   jal   read_key
        bnez  s4, idle
        jal   steer
        jal   advance
turned: li    a0, 140
        li    a7, 32          # sleep for a0 ms
        ecall
        j     turn

idle:   addi  s4, s4, -1
        bnez  s4, turned
        jal   new_game
        j     turned

# ---- The rules ------------------------------------

new_game:
        enter
        li    a0, 0
wipe:   sltiu a1, a0, 16
        li    t0, BAR
        mul   a1, a1, t0      # the top row, or else 0
        add   t0, s7, a0
        lbu   t0, 0(t0)
        beq   t0, a1, wiped   # draw only what changes
        jal   put
wiped:  addi  a0, a0, 1
        li    t0, CELLS       # a branch compares two
        bne   a0, t0, wipe    # registers, never a number
        la    s5, opening
        lbu   a0, 0(s5)
lay:    lbu   a1, 1(s5)
        jal   put
        addi  s5, s5, 2
        lbu   a0, 0(s5)
        bnez  a0, lay
        li    s0, START
        addi  s1, s0, -2
        li    s2, RIGHT
        li    s3, 173         # 11 rows, less the snake
        li    s4, 0
        jal   place_apple
        leave

# Turns to direction a0, unless it is 0 or backwards.
steer:  beqz  a0, steered
        add   t0, s9, a0
        lbu   t0, 0(t0)
        beq   t0, s2, steered
        mv    s2, a0
steered:
        ret

# Takes the head one cell on.
advance:
        enter
        mv    a0, s0
        add   t0, s8, s2
        lb    t0, 0(t0)
        add   s5, s0, t0      # the cell ahead
        li    t0, CELLS
        bgeu  s5, t0, crash
        xor   t0, s5, s0      # only a step over a side
        not   t0, t0          # flips all five low bits
        andi  t0, t0, 31
        beqz  t0, crash
        add   t0, s7, s5
        lbu   a3, 0(t0)
        beqz  a3, free
        li    t0, APPLE
        bne   a3, t0, crash

free:   add   t0, s7, s0
        lbu   a1, 0(t0)       # the head becomes body,
        xori  a1, a1, 15
        or    a1, a1, s2      # linked to the new one
        jal   put
        mv    s0, s5
        mv    a0, s5
        add   t0, s9, s2
        lbu   a1, 0(t0)
        xori  a1, a1, 15
        jal   put
        bnez  a3, grow
        jal   drag_tail
        leave

grow:   jal   add_point
        addi  s3, s3, -1
        beqz  s3, over        # it fills the board
        jal   place_apple
        leave

crash:  li    a1, WRECK
        jal   put
over:   li    s4, REST
        leave

# The tail's one link says where it goes next.
drag_tail:
        enter
        add   t0, s7, s1
        lbu   s5, 0(t0)
        mv    a0, s1
        li    a1, 0
        jal   put
        add   t0, s8, s5
        lb    t0, 0(t0)
        add   s1, s1, t0
        add   t0, s7, s1
        lbu   a1, 0(t0)
        add   t0, s9, s5
        lbu   t0, 0(t0)
        xor   a1, a1, t0      # cut the link behind it
        mv    a0, s1
        jal   put
        leave

# The score is the digits in cells 2 to 4.
add_point:
        enter
        li    a0, 5
carry:  addi  a0, a0, -1
        add   t0, s7, a0
        lbu   a1, 0(t0)
        addi  a1, a1, 1
        li    t0, BAR         # BAR comes after the 9
        bne   a1, t0, digit
        li    a1, DIGIT
digit:  jal   put
        li    t0, DIGIT
        beq   a1, t0, carry
        leave

# Tries random cells until one is empty.
place_apple:
        enter
again:  jal   random
        andi  a0, a0, 255
        li    t0, CELLS
        bgeu  a0, t0, again
        add   t0, s7, a0
        lbu   t0, 0(t0)
        bnez  t0, again
        li    a1, APPLE
        jal   put
        leave

# a0 = the next number of a 16-bit xorshift, in its
# low half.
random: la    t1, seed
        lhu   a0, 0(t1)
        slli  t0, a0, 7
        xor   a0, a0, t0
        slli  t0, a0, 16      # 0xffff is too wide for
        srli  t0, t0, 25      # ANDI, so shift bits out
        xor   a0, a0, t0
        slli  t0, a0, 8
        xor   a0, a0, t0
        sh    a0, 0(t1)
        ret

# ---- The machine ----------------------------------

# a0 = the direction of the last key typed, or 0.
read_key:
        li    t0, KEYBOARD
        lw    a0, 0(t0)
        andi  a0, a0, 1       # has one come?
        beqz  a0, got_key
        lw    t0, 4(t0)
        li    a0, UP
        li    t1, 'w'
        beq   t0, t1, got_key
        li    a0, RIGHT
        li    t1, 'd'
        beq   t0, t1, got_key
        li    a0, DOWN
        li    t1, 's'
        beq   t0, t1, got_key
        li    a0, LEFT
        li    t1, 'a'
        beq   t0, t1, got_key
        li    a0, 0
got_key:
        ret

# Puts tile a1 in cell a0, and draws it.
# Changes only t registers.
put:    add   t0, s7, a0
        sb    a1, 0(t0)
        srli  t1, a0, 4       # the cell's row
        andi  t2, a0, 15      # and column
        li    t5, 0x5a4470    # the bar's paper
        beqz  t1, ink
        xor   t0, t1, t2
        andi  t0, t0, 1
        slli  t0, t0, 2
        la    t5, lawn
        add   t5, t5, t0
        lw    t5, 0(t5)       # or a square of the lawn
ink:    slli  t0, a1, 2
        la    t6, inks
        add   t6, t6, t0
        lw    t6, 0(t6)
        slli  t1, t1, 12      # 8 lines for a row
        slli  t2, t2, 5       # 8 words for a column
        li    t0, SCREEN
        add   t0, t0, t1
        add   t0, t0, t2      # the top left dot
        la    t1, tiles
        slli  t2, a1, 3
        add   t1, t1, t2
line:   lbu   t2, 0(t1)
        addi  t3, t0, 32      # from right to left
dot:    andi  t4, t2, 1
        bnez  t4, inked       # RISC-V has no
        sw    t5, -4(t3)      # conditional move
        j     dotted
inked:  sw    t6, -4(t3)
dotted: addi  t3, t3, -4
        srli  t2, t2, 1
        bne   t3, t0, dot
        addi  t0, t0, LINE
        addi  t1, t1, 1
        andi  t2, t1, 7       # a tile ends at a
        bnez  t2, line        # multiple of 8
        ret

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

lawn:   .word 0x1c1428, 0x251a35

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
        .align 3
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
