# Tetris for RISC-V, in the dialect of RARS 1.6
#
# Keys: a left, d right, s down, w rotate, space drop, p pause, r restart (when paused or lost).
#
# In RARS, connect the Keyboard and Display MMIO Simulator, and the Bitmap Display with these settings:
#   Unit width in pixels: 4         Display width in pixels: 512
#   Unit height in pixels: 4        Display height in pixels: 512
#   Base address for display: 0x10040000 (heap)
#
# The picture is 128 x 128 dots, one word for each. The well is 10 squares wide and 20 high, and a
# square is 6 x 6 dots. In both, (0, 0) is the top left.
#
# The file has four parts: the data, the main loop, the rules, and the drawing. The rules only change
# variables. After each move, draw_well compares the well with what is on the screen, and draws the
# squares that differ.
#
# Procedures take their arguments from a0 up and answer in a0. They may change every a and t register.

.eqv SCREEN     0x10040000
.eqv SCREEN_ROW 512                     # bytes from a dot to the dot below it
.eqv KEYBOARD   0xffff0000

.eqv COLUMNS    10
.eqv ROWS       20
.eqv SQUARES    200
.eqv SIDE       6                       # of a square, in dots
.eqv WELL_EDGE  4                       # dots to the left of the well, and above it

# What a square holds. The pieces are 1 to 7: I, J, L, O, S, T, Z.
.eqv PIECE_I    1
.eqv PIECE_O    4
.eqv PIECES     7
.eqv SHADOW     8                       # where the falling piece would land
.eqv FLASH      9                       # a full row, just before it goes
.eqv UNKNOWN    255                     # in `shown`: this square must be drawn again

.eqv PLAYING    0
.eqv PAUSED     1
.eqv LOST       2
.eqv LAST_LEVEL 15

.eqv BACKDROP   0x141a2e
.eqv WELL       0x090c18
.eqv FRAME      0x3b4a7a
.eqv GREY       0x8b98c4
.eqv WHITE      0xf2f5ff
.eqv GOLD       0xfdb515
.eqv RED        0xf0525a

# The numbers of the ecalls
.eqv GET_TIME   30
.eqv PLAY_NOTE  31
.eqv SLEEP      32
.eqv RANDOM     42

# A procedure that calls others starts with `enter` and ends with `leave`. Between them it may use s0 to s2.
.macro enter
        addi    sp, sp, -16
        sw      ra, 12(sp)
        sw      s0, 8(sp)
        sw      s1, 4(sp)
        sw      s2, 0(sp)
.end_macro

.macro leave
        lw      ra, 12(sp)
        lw      s0, 8(sp)
        lw      s1, 4(sp)
        lw      s2, 0(sp)
        addi    sp, sp, 16
        ret
.end_macro

.macro box(%x, %y, %width, %height, %colour)
        li      a0, %x
        li      a1, %y
        li      a2, %width
        li      a3, %height
        li      a4, %colour
        jal     fill
.end_macro

.macro write(%text, %x, %y, %size, %colour)
        li      a0, %x
        li      a1, %y
        li      a2, %size
        la      a3, %text
        li      a4, %colour
        jal     draw_text
.end_macro

.macro number(%variable, %x, %y, %digits)
        li      a0, %x
        li      a1, %y
        li      a2, %digits
        lw      a3, %variable
        jal     draw_number
.end_macro

# A pitch of 60 is middle C, and each step is a semitone.
.macro beep(%pitch, %ms)
        li      a0, %pitch
        li      a1, %ms
        jal     play_note
.end_macro

# ================================================================================================
# The data

        .data
state:          .word PLAYING
score:          .word 0
rows_cleared:   .word 0
level:          .word 1
fell_at:        .word 0                 # the time of the last step down, in ms

piece:          .word 0                 # the falling piece, 1 to 7
piece_x:        .word 0                 # the top left square of its 4 x 4 box
piece_y:        .word 0
piece_turn:     .word 0                 # quarter turns clockwise, 0 to 3
next_piece:     .word 0
bag_size:       .word 0                 # how many pieces are left in `bag`

# Each key, and the procedure that it calls while the game is being played.
moves:          .word 'a', move_left, 'd', move_right, 's', soft_drop, 'w', rotate, ' ', hard_drop, 0

points:         .word 0, 100, 300, 500, 800     # for 0 to 4 rows at once, times the level

# Three colours for each thing that a square can hold.
#                     shade     light     face
colours:        .word 0x111729, 0x090c18, 0x090c18      # nothing
                .word 0x14808f, 0x9cf3fb, 0x2cd0e4      # I
                .word 0x24449c, 0x9db8ff, 0x4a7af2      # J
                .word 0xa2540f, 0xffc890, 0xf58f2b      # L
                .word 0xa38410, 0xfff0a0, 0xf7d332      # O
                .word 0x23823a, 0xaaf2b0, 0x4ccf62      # S
                .word 0x6a2f9e, 0xdcb0ff, 0xab5ff0      # T
                .word 0x99252f, 0xffa8a8, 0xf0525a      # Z
                .word 0x111729, 0x2b3555, 0x2b3555      # the shadow
                .word 0xffffff, 0xffffff, 0xffffff      # the flash

# The ms between two steps down, for each level from 1.
delays:         .half 800, 680, 570, 470, 380, 300, 240, 190, 150, 120, 100, 85, 70, 60, 50

# A piece in each of its four turns. A hex digit is a row of the 4 x 4 box, so 0x4e00 is  . # . .
#                                                                                         # # # .
shapes:         .half 0x0f00, 0x2222, 0x00f0, 0x4444    # I
                .half 0x8e00, 0x6440, 0x0e20, 0x44c0    # J
                .half 0x2e00, 0x4460, 0x0e80, 0xc440    # L
                .half 0x6600, 0x6600, 0x6600, 0x6600    # O
                .half 0x6c00, 0x4620, 0x06c0, 0x8c40    # S
                .half 0x4e00, 0x4640, 0x0e40, 0x4c40    # T
                .half 0xc600, 0x2640, 0x0c60, 0x4c80    # Z

# The characters from '-' to 'Z', each 3 dots wide and 5 high. A number that starts with 0 is octal,
# so each of its digits is a row of three dots.
font:           .half 000700, 0, 0                                                      # - . /
                .half 075557, 026227, 071747, 071317, 055711                            # 0 to 4
                .half 074717, 074757, 071122, 075757, 075717                            # 5 to 9
                .half 0, 0, 0, 0, 0, 0, 0                                               # : to @
                .half 025755, 065656, 034443, 065556, 074647, 074644, 034553, 055755    # A to H
                .half 072227, 011152, 055655, 044447, 057755, 065555, 025552, 065644    # I to P
                .half 025563, 065655, 034216, 072222, 055557, 055552, 055775, 055255    # Q to X
                .half 055222, 071247                                                    # Y and Z

# A byte for each square, at y*10 + x.
well:           .space SQUARES          # the pieces that have landed
scene:          .space SQUARES          # the same, with the falling piece and its shadow
shown:          .space SQUARES          # what is on the screen now

bag:            .byte 1, 2, 3, 4, 5, 6, 7
nudges:         .byte 0, -1, 1, -2, 2   # the steps sideways that a rotation tries, in this order
digits:         .space 8                # a number as text

riscv_text:     .string "RISC-V"
tetris_text:    .string "TETRIS"
next_text:      .string "NEXT"
score_text:     .string "SCORE"
level_text:     .string "LEVEL   ROWS"
move_help:      .string "A S D   MOVE"
turn_help:      .string "W       TURN"
drop_help:      .string "SPACE   DROP"
pause_help:     .string "P      PAUSE"
paused_text:    .string "PAUSED"
resume_help:    .string "P TO GO ON"
game_text:      .string "GAME"
over_text:      .string "OVER"
restart_help:   .string "R TO RESTART"

# ================================================================================================
# The main loop

        .text
main:
        jal     draw_backdrop
        jal     new_game

# One turn, about every 10 ms.
game_loop:
        jal     read_key
        jal     obey_key
        jal     apply_gravity
        li      a0, 10
        li      a7, SLEEP
        ecall
        j       game_loop

# ------------------------------------------------------------------------------------------------
# read_key
#   Out: a0 = the key that is waiting, as a small letter, or 0 if there is none
read_key:
        li      t0, KEYBOARD
        lw      a0, 0(t0)
        andi    a0, a0, 1               # bit 0 says that a key is waiting
        beqz    a0, key_done
        lw      a0, 4(t0)               # reading the key clears that bit
        ori     a0, a0, 0x20            # 'A' becomes 'a', so Caps Lock does no harm
key_done:
        ret

# ------------------------------------------------------------------------------------------------
# obey_key
#   In: a0 = a key, or 0
obey_key:
        li      t0, 'p'
        beq     a0, t0, toggle_pause    # ra is untouched, so it returns to our caller
        lw      t0, state
        beqz    t0, obey_move
        li      t0, 'r'                 # only now, so that a slip of the finger cannot end a game
        beq     a0, t0, new_game
        ret
obey_move:
        enter
        la      t0, moves
obey_search:
        lw      t1, 0(t0)
        beqz    t1, obey_done           # the end of the table
        lw      t2, 4(t0)
        addi    t0, t0, 8
        bne     t1, a0, obey_search
        jalr    t2
        jal     draw_game
obey_done:
        leave

# ------------------------------------------------------------------------------------------------
# apply_gravity: moves the piece down a row when the level's delay has passed.
apply_gravity:
        enter
        lw      t0, state
        bnez    t0, gravity_done
        li      a7, GET_TIME
        ecall
        lw      t0, fell_at
        sub     a0, a0, t0              # the ms since the last step
        lw      t0, level
        slli    t0, t0, 1
        la      t1, delays
        add     t1, t1, t0
        lhu     t1, -2(t1)              # level 1 has the first delay
        bltu    a0, t1, gravity_done
        jal     step_down
        jal     draw_game
gravity_done:
        leave

# ------------------------------------------------------------------------------------------------
# restart_delay: gives the piece a whole delay before gravity moves it again.
restart_delay:
        li      a7, GET_TIME
        ecall
        sw      a0, fell_at, t0
        ret

# ------------------------------------------------------------------------------------------------
# play_note: starts a note, and does not wait for it.
#   In: a0 = the pitch, a1 = its length in ms
play_note:
        li      a2, 80                  # the instrument: a square wave in General MIDI
        li      a3, 50                  # the volume, up to 127
        li      a7, PLAY_NOTE
        ecall
        ret

# ================================================================================================
# The rules

# new_game: empties the well, and starts from level 1.
new_game:
        enter
        sw      zero, state, t0
        sw      zero, score, t0
        sw      zero, rows_cleared, t0
        sw      zero, bag_size, t0
        li      t1, 1
        sw      t1, level, t0
        la      a0, well
        li      a1, 0
        li      a2, SQUARES
        jal     set_bytes
        jal     take_from_bag
        sw      a0, next_piece, t0
        jal     bring_next_piece
        jal     draw_game
        leave

# ------------------------------------------------------------------------------------------------
# toggle_pause: pauses the game or goes on with it. A lost game stays lost.
toggle_pause:
        enter
        lw      t0, state
        li      t1, LOST
        beq     t0, t1, pause_done
        xori    t0, t0, PAUSED
        sw      t0, state, t1
        jal     restart_delay
        jal     draw_game
pause_done:
        leave

# ------------------------------------------------------------------------------------------------
# take_from_bag: draws a piece at random. All seven come out before any comes again.
#   Out: a0 = the piece
take_from_bag:
        lw      a1, bag_size
        bnez    a1, bag_draw
        li      a1, PIECES              # the bag was empty, so all seven go back in
bag_draw:
        addi    t0, a1, -1
        sw      t0, bag_size, t1
        li      a0, 0
        li      a7, RANDOM              # a0 = a number from 0 to a1 - 1
        ecall
        la      t1, bag
        add     t0, t1, t0              # the last piece in the bag
        add     t1, t1, a0              # the piece that was drawn
        lbu     a0, 0(t1)
        lbu     t2, 0(t0)
        sb      t2, 0(t1)               # swap them, which puts the drawn one outside the bag
        sb      a0, 0(t0)
        ret

# ------------------------------------------------------------------------------------------------
# bring_next_piece: puts the next piece at the top. The game is lost if it has no room there.
bring_next_piece:
        enter
        lw      t1, next_piece
        sw      t1, piece, t0
        jal     take_from_bag
        sw      a0, next_piece, t0
        jal     draw_next
        jal     restart_delay
        li      a0, 3
        li      a1, 0
        li      a2, 0
        jal     try_place
        bnez    a0, bring_done
        li      t1, LOST
        sw      t1, state, t0
        beep(36, 700)
bring_done:
        leave

# ------------------------------------------------------------------------------------------------
# fits: says whether the falling piece would have room at a place.
#   In:  a0 = x, a1 = y, a2 = turn
#   Out: a0 = 1 if all four squares are inside the well and empty, or else 0
fits:
        lw      t0, piece
        slli    t0, t0, 2
        add     t0, t0, a2
        slli    t0, t0, 1
        la      t1, shapes
        add     t0, t0, t1
        lhu     t0, -8(t0)              # piece 1 has the first 8 bytes
        slli    t0, t0, 16              # now the sign bit is the top left square of the box
        li      t1, 0                   # which square of the box that is, 0 to 15
        li      t4, COLUMNS
        li      t5, ROWS
        la      t6, well
fits_square:
        bgez    t0, fits_next           # the piece has no square here
        andi    t2, t1, 3
        add     t2, t2, a0              # the square's x
        srli    t3, t1, 2
        add     t3, t3, a1              # the square's y
        bgeu    t2, t4, fits_not        # as an unsigned number, a negative x is too large as well
        bgeu    t3, t5, fits_not
        mul     t3, t3, t4
        add     t3, t3, t2
        add     t3, t3, t6
        lbu     t3, 0(t3)
        bnez    t3, fits_not
fits_next:
        addi    t1, t1, 1
        slli    t0, t0, 1
        bnez    t0, fits_square
        li      a0, 1
        ret
fits_not:
        li      a0, 0
        ret

# ------------------------------------------------------------------------------------------------
# try_place: moves the falling piece to a place, if it has room there.
#   In:  a0 = x, a1 = y, a2 = turn
#   Out: a0 = 1 if it moved, or else 0
try_place:
        enter
        mv      s0, a0
        mv      s1, a1
        mv      s2, a2
        jal     fits
        beqz    a0, place_done
        sw      s0, piece_x, t0
        sw      s1, piece_y, t0
        sw      s2, piece_turn, t0
place_done:
        leave

# ------------------------------------------------------------------------------------------------
# try_step: the same, for a step from where the piece is.
#   In: a0 = squares to the right, a1 = squares down, a2 = quarter turns
try_step:
        lw      t0, piece_x
        add     a0, a0, t0
        lw      t0, piece_y
        add     a1, a1, t0
        lw      t0, piece_turn
        add     a2, a2, t0
        andi    a2, a2, 3               # after turn 3 comes turn 0
        j       try_place

move_left:
        li      a0, -1
        li      a1, 0
        li      a2, 0
        j       try_step

move_right:
        li      a0, 1
        li      a1, 0
        li      a2, 0
        j       try_step

# ------------------------------------------------------------------------------------------------
# rotate: turns the piece clockwise. If it has no room, it may move one square sideways, and an I two.
rotate:
        enter
        la      s0, nudges
        addi    s1, s0, 3               # just past the last nudge to try
        lw      t0, piece
        li      t1, PIECE_I
        bne     t0, t1, rotate_try
        addi    s1, s0, 5
rotate_try:
        beq     s0, s1, rotate_done
        lb      a0, 0(s0)
        addi    s0, s0, 1
        li      a1, 0
        li      a2, 1
        jal     try_step
        beqz    a0, rotate_try
        beep(76, 25)
rotate_done:
        leave

# ------------------------------------------------------------------------------------------------
# step_down: moves the piece down a row. If it has no room, it lands.
#   Out: a0 = 1 if it moved, or 0 if it landed
step_down:
        enter
        jal     restart_delay
        li      a0, 0
        li      a1, 1
        li      a2, 0
        jal     try_step
        bnez    a0, step_done
        jal     land
        li      a0, 0
step_done:
        leave

# ------------------------------------------------------------------------------------------------
# soft_drop: one step down, for a point.
soft_drop:
        enter
        jal     step_down
        jal     add_points
        leave

# ------------------------------------------------------------------------------------------------
# hard_drop: lands the piece at once, for two points a row.
hard_drop:
        enter
        jal     landing_row
        lw      t1, piece_y
        sw      a0, piece_y, t0
        sub     a0, a0, t1
        slli    a0, a0, 1
        jal     add_points
        jal     land
        leave

# ------------------------------------------------------------------------------------------------
# add_points
#   In: a0 = how many
add_points:
        lw      t1, score
        add     t1, t1, a0
        sw      t1, score, t0
        ret

# ------------------------------------------------------------------------------------------------
# landing_row
#   Out: a0 = the y at which the piece would land if it fell straight down
landing_row:
        enter
        lw      s0, piece_y
landing_try:
        addi    s0, s0, 1
        lw      a0, piece_x
        mv      a1, s0
        lw      a2, piece_turn
        jal     fits
        bnez    a0, landing_try
        addi    a0, s0, -1
        leave

# ------------------------------------------------------------------------------------------------
# stamp: writes the four squares of the falling piece into a well.
#   In: a0 = the address of `well` or `scene`, a1 = the piece's y, a2 = the byte to write
stamp:
        lw      t0, piece
        lw      t1, piece_turn
        slli    t0, t0, 2
        add     t0, t0, t1
        slli    t0, t0, 1
        la      t1, shapes
        add     t0, t0, t1
        lhu     t0, -8(t0)
        slli    t0, t0, 16              # the squares pass through the sign bit, as in `fits`
        li      t1, 0
        li      t4, COLUMNS
        lw      t5, piece_x
stamp_square:
        bgez    t0, stamp_next
        andi    t2, t1, 3
        add     t2, t2, t5              # the square's x
        srli    t3, t1, 2
        add     t3, t3, a1              # the square's y
        mul     t3, t3, t4
        add     t3, t3, t2
        add     t3, t3, a0
        sb      a2, 0(t3)
stamp_next:
        addi    t1, t1, 1
        slli    t0, t0, 1
        bnez    t0, stamp_square
        ret

# ------------------------------------------------------------------------------------------------
# land: fixes the piece in the well, clears full rows, and brings the next piece.
land:
        enter
        la      a0, well
        lw      a1, piece_y
        lw      a2, piece
        jal     stamp
        beep(48, 40)
        jal     mark_full_rows
        beqz    a0, land_next
        jal     score_rows
        beep(84, 180)
        la      a0, well                # show the marked rows for a moment
        jal     draw_well
        li      a0, 120
        li      a7, SLEEP
        ecall
        jal     remove_marked_rows
land_next:
        jal     bring_next_piece
        leave

# ------------------------------------------------------------------------------------------------
# mark_full_rows: fills each full row with FLASH.
#   Out: a0 = how many there are
mark_full_rows:
        enter
        la      s0, well                # the row's first square
        addi    s1, s0, SQUARES
        li      s2, 0
mark_row:
        mv      t0, s0
        addi    t1, s0, COLUMNS
mark_square:
        lbu     t2, 0(t0)
        beqz    t2, mark_next           # the row has a gap
        addi    t0, t0, 1
        bne     t0, t1, mark_square
        addi    s2, s2, 1
        mv      a0, s0
        li      a1, FLASH
        li      a2, COLUMNS
        jal     set_bytes
mark_next:
        addi    s0, s0, COLUMNS
        bne     s0, s1, mark_row
        mv      a0, s2
        leave

# ------------------------------------------------------------------------------------------------
# remove_marked_rows: copies the well onto itself from the bottom up, and leaves out every FLASH.
remove_marked_rows:
        la      a0, well
        addi    t0, a0, SQUARES         # where to read
        mv      t1, t0                  # where to write
        li      t3, FLASH
remove_square:
        addi    t0, t0, -1
        lbu     t2, 0(t0)
        beq     t2, t3, remove_next
        addi    t1, t1, -1
        sb      t2, 0(t1)
remove_next:
        bne     t0, a0, remove_square
        li      a1, 0                   # the rows that are left at the top become empty
        sub     a2, t1, a0
        j       set_bytes

# ------------------------------------------------------------------------------------------------
# score_rows: counts cleared rows. The level goes up after every ten.
#   In: a0 = how many, 1 to 4
score_rows:
        lw      t1, rows_cleared
        add     t1, t1, a0
        sw      t1, rows_cleared, t0
        slli    a0, a0, 2
        la      t0, points
        add     t0, t0, a0
        lw      a0, 0(t0)
        lw      t0, level
        mul     a0, a0, t0
        li      t0, 10
        divu    t1, t1, t0
        addi    t1, t1, 1
        li      t0, LAST_LEVEL
        bgt     t1, t0, add_points
        sw      t1, level, t0
        j       add_points

# ------------------------------------------------------------------------------------------------
# set_bytes
#   In: a0 = the address of the first, a1 = the value, a2 = how many, at least 1
set_bytes:
        sb      a1, 0(a0)
        addi    a0, a0, 1
        addi    a2, a2, -1
        bnez    a2, set_bytes
        ret

# ================================================================================================
# The drawing

# draw_backdrop: draws all that never changes.
draw_backdrop:
        enter
        box(0, 0, 128, 128, BACKDROP)
        box(3, 3, 62, 122, FRAME)
        write(riscv_text, 73, 4, 1, GOLD)
        write(tetris_text, 73, 11, 2, WHITE)
        write(next_text, 73, 26, 1, GREY)
        box(73, 33, 47, 20, FRAME)
        write(score_text, 73, 57, 1, GREY)
        write(level_text, 73, 78, 1, GREY)
        write(move_help, 73, 101, 1, GREY)
        write(turn_help, 73, 107, 1, GREY)
        write(drop_help, 73, 113, 1, GREY)
        write(pause_help, 73, 119, 1, GREY)
        box(73, 98, 47, 1, FRAME)
        jal     forget_shown
        leave

# ------------------------------------------------------------------------------------------------
# forget_shown: makes the next draw_well draw every square.
forget_shown:
        la      a0, shown
        li      a1, UNKNOWN
        li      a2, SQUARES
        j       set_bytes

# ------------------------------------------------------------------------------------------------
# draw_game: brings the well, the numbers and any message up to date.
draw_game:
        enter
        jal     compose_scene
        la      a0, scene
        jal     draw_well
        number(score, 73, 64, 6)
        number(level, 73, 85, 2)
        number(rows_cleared, 97, 85, 3)
        lw      s0, state
        beqz    s0, game_drawn
        jal     forget_shown            # the message will cover some squares
        li      t0, LOST
        beq     s0, t0, game_lost
        box(7, 49, 54, 28, GOLD)
        box(8, 50, 52, 26, BACKDROP)
        write(paused_text, 11, 54, 2, WHITE)
        write(resume_help, 14, 67, 1, GREY)
        j       game_drawn
game_lost:
        box(7, 43, 54, 40, RED)
        box(8, 44, 52, 38, BACKDROP)
        write(game_text, 19, 48, 2, WHITE)
        write(over_text, 19, 60, 2, WHITE)
        write(restart_help, 10, 73, 1, GREY)
game_drawn:
        leave

# ------------------------------------------------------------------------------------------------
# compose_scene: copies `well` to `scene`, and adds the shadow and the falling piece.
compose_scene:
        enter
        la      t0, well
        la      t1, scene
        addi    t2, t0, SQUARES
compose_square:
        lbu     t3, 0(t0)
        sb      t3, 0(t1)
        addi    t0, t0, 1
        addi    t1, t1, 1
        bne     t0, t2, compose_square
        lw      t0, state
        li      t1, LOST
        beq     t0, t1, compose_done    # the last piece never came in
        jal     landing_row
        mv      a1, a0
        la      a0, scene
        li      a2, SHADOW
        jal     stamp
        la      a0, scene
        lw      a1, piece_y
        lw      a2, piece
        jal     stamp
compose_done:
        leave

# ------------------------------------------------------------------------------------------------
# draw_well: draws the squares that differ from `shown`. Drawing no others is fast, and never flickers.
#   In: a0 = the address of `well` or `scene`
draw_well:
        enter
        mv      s0, a0
        la      s1, shown
        li      s2, 0                   # y*10 + x
well_square:
        add     t0, s0, s2
        lbu     a2, 0(t0)
        add     t0, s1, s2
        lbu     t1, 0(t0)
        beq     t1, a2, well_next
        sb      a2, 0(t0)
        li      t0, COLUMNS
        remu    a0, s2, t0
        divu    a1, s2, t0
        li      t0, SIDE
        mul     a0, a0, t0
        mul     a1, a1, t0
        addi    a0, a0, WELL_EDGE
        addi    a1, a1, WELL_EDGE
        jal     draw_square
well_next:
        addi    s2, s2, 1
        li      t0, SQUARES
        bne     s2, t0, well_square
        leave

# ------------------------------------------------------------------------------------------------
# draw_next: shows the next piece in the middle of its box.
draw_next:
        enter
        box(74, 34, 45, 18, WELL)
        lw      t0, next_piece
        slli    t1, t0, 3
        la      t2, shapes
        add     t1, t1, t2
        lhu     s0, -8(t1)
        slli    s0, s0, 16              # the squares pass through the sign bit, as in `fits`
        li      s1, 0
        li      s2, 84                  # the left edge for the I and the O, which are centred in their box
        li      t1, PIECE_I
        beq     t0, t1, next_square
        li      t1, PIECE_O
        beq     t0, t1, next_square
        li      s2, 87                  # the others are three squares wide
next_square:
        bgez    s0, next_skip
        li      t0, SIDE
        andi    a0, s1, 3
        mul     a0, a0, t0
        add     a0, a0, s2
        srli    a1, s1, 2
        mul     a1, a1, t0
        addi    a1, a1, 37
        lw      a2, next_piece
        li      t0, PIECE_I
        bne     a2, t0, next_draw
        addi    a1, a1, -3              # the I is only one square high
next_draw:
        jal     draw_square
next_skip:
        addi    s1, s1, 1
        slli    s0, s0, 1
        bnez    s0, next_square
        leave

# ------------------------------------------------------------------------------------------------
# draw_square: light along the top and the left, shade along the bottom and the right.
#   In: a0 = x and a1 = y, in dots; a2 = what the square holds
draw_square:
        li      t0, 12                  # three words of colour for each
        mul     t0, t0, a2
        la      t1, colours
        add     t0, t0, t1
        lw      t1, 0(t0)               # shade
        lw      t2, 4(t0)               # light
        lw      t3, 8(t0)               # face
        slli    a1, a1, 7
        add     a0, a0, a1
        slli    a0, a0, 2
        li      t0, SCREEN
        add     a0, a0, t0              # the top left dot is at SCREEN + 4*(y*128 + x)
        li      t4, 5                   # the rows above the bottom one
        mv      t5, t2                  # the first of them is light all along
square_row:
        sw      t2, 0(a0)
        sw      t5, 4(a0)
        sw      t5, 8(a0)
        sw      t5, 12(a0)
        sw      t5, 16(a0)
        sw      t1, 20(a0)
        mv      t5, t3
        addi    a0, a0, SCREEN_ROW
        addi    t4, t4, -1
        bnez    t4, square_row
        addi    t4, a0, 24
square_bottom:
        sw      t1, 0(a0)
        addi    a0, a0, 4
        bne     a0, t4, square_bottom
        ret

# ------------------------------------------------------------------------------------------------
# draw_number: in large white digits, with zeros in front.
#   In: a0 = x, a1 = y, a2 = how many digits, a3 = the number
draw_number:
        la      t0, digits
        add     t1, t0, a2
        sb      zero, 0(t1)             # the end of the text
        li      t2, 10
number_digit:                           # from the last digit to the first
        addi    t1, t1, -1
        remu    t3, a3, t2
        addi    t3, t3, '0'
        sb      t3, 0(t1)
        divu    a3, a3, t2
        bne     t1, t0, number_digit
        li      a2, 2
        mv      a3, t0
        li      a4, WHITE
        j       draw_text

# ------------------------------------------------------------------------------------------------
# draw_text: a character also draws the backdrop between its dots, so it replaces the one before it.
#   In: a0 = x, a1 = y, a2 = the size (1 or 2), a3 = the address of the text, a4 = the colour
draw_text:
        addi    sp, sp, -32
        sw      ra, 28(sp)
        sw      s0, 24(sp)
        sw      s1, 20(sp)
        sw      s2, 16(sp)
        sw      s3, 12(sp)
        sw      s4, 8(sp)
        sw      s5, 4(sp)
        sw      s6, 0(sp)
        mv      s0, a0
        mv      s1, a1
        mv      s2, a2
        mv      s3, a3
        mv      s4, a4
text_character:
        lbu     t0, 0(s3)
        beqz    t0, text_done
        li      t1, '-'
        sub     t0, t0, t1
        bltz    t0, text_next           # a space
        slli    t0, t0, 1
        la      t1, font
        add     t0, t0, t1
        lhu     s5, 0(t0)
        li      s6, 14                  # y*3 + x of a dot. The lowest bit is the bottom right one
text_dot:
        li      t0, 3
        remu    a0, s6, t0
        divu    a1, s6, t0
        mul     a0, a0, s2
        mul     a1, a1, s2
        add     a0, a0, s0
        add     a1, a1, s1
        mv      a2, s2
        mv      a3, s2
        mv      a4, s4
        andi    t0, s5, 1
        bnez    t0, text_fill
        li      a4, BACKDROP
text_fill:
        jal     fill
        srli    s5, s5, 1
        addi    s6, s6, -1
        bgez    s6, text_dot
text_next:
        slli    t0, s2, 2               # three dots and a gap
        add     s0, s0, t0
        addi    s3, s3, 1
        j       text_character
text_done:
        lw      ra, 28(sp)
        lw      s0, 24(sp)
        lw      s1, 20(sp)
        lw      s2, 16(sp)
        lw      s3, 12(sp)
        lw      s4, 8(sp)
        lw      s5, 4(sp)
        lw      s6, 0(sp)
        addi    sp, sp, 32
        ret

# ------------------------------------------------------------------------------------------------
# fill: paints a rectangle.
#   In: a0 = x, a1 = y, a2 = width, a3 = height, all in dots; a4 = the colour
fill:
        slli    a1, a1, 7
        add     a0, a0, a1
        slli    a0, a0, 2
        li      t0, SCREEN
        add     a0, a0, t0              # the first dot of the row
        slli    a2, a2, 2               # the width in bytes
fill_row:
        mv      t0, a0
        add     t1, a0, a2
fill_dot:
        sw      a4, 0(t0)
        addi    t0, t0, 4
        bne     t0, t1, fill_dot
        addi    a0, a0, SCREEN_ROW
        addi    a3, a3, -1
        bnez    a3, fill_row
        ret
