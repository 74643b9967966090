; Snake for the ZX Spectrum 48K, in 78 bytes.
;
; The design is that of the 93-byte ZX Spectrum Snake: its rules, its look, and its idea of keeping the whole game in
; attribute memory. The code is our own.
;
; Steer with 6 (left), 7 (right), 8 (down) and 9 (up), and eat the nine white rabbits. The game starts again when you
; leave by the top or the bottom, bite yourself, or eat the last rabbit.
;
; The size rules
;   The same bytes run at any address from $5B00 up, so there is no `org` and every jump is relative. There is no
;   stack and no ROM. Only the main registers are used, and R for chance. Nothing is assumed about the registers, the
;   flags or the memory at the start, except that interrupts are off.
;
; The board
;   The 32 x 24 attribute bytes are the board. A cell holds 0 if it is empty, 255 for a rabbit, or else the number of
;   moves for which that piece of the snake will stay. Each move stamps the head and takes 1 from every piece, so the
;   tail goes away by itself. The head also loses 1 for each rabbit on the board. Fewer rabbits mean a longer snake,
;   and no counter is needed for either.
;
;   The bitmap is blank, so a cell shows its paper colour, bits 3-5: 24-31 are magenta, 16-23 red, 8-15 blue, 1-7 black.
;
; The registers
;   HL  the head's address
;   C   the heading: the step to the next cell, plus BIAS
;   DE  the pointer that sweeps the screen, from the end downwards
;
; Most of the bytes are saved between the parts: each leaves behind the values that the next one needs. The lines that
; begin "Here" list them.

LAST_CELL       equ $5aff
START           equ $5800 + 12*32 + 15  ; column 15, row 12
ULA             equ $fe                 ; the port of the border and the keyboard
STAMP           equ 33
BIAS            equ 62

; ---- A new game: one sweep clears the board and lays the rabbits ----------------------------------------------------
; R counts opcode fetches, 12 for each turn of this loop, while E counts down. So 4*R + E goes up by 47 a cell. That is
; odd, so the sum takes every value once in 256 cells, and is below 3 just nine times on the board. Where depends on R.
; If E's low two bits are both set, so are the sum's. That keeps rabbits off START, and off $57FF.

restart:
        ld de,LAST_CELL
lay:    ld a,r
        add a,a
        add a,a
        add a,e
        cp 3                    ; carry: a rabbit
        sbc a,a                 ; 255 with carry, 0 without
        ld (de),a
        bit 3,d                 ; set in $58-$5A, clear in $57
        dec de                  ; this keeps the flags, so the sweep takes in one more byte: $57FF becomes 0
        jr nz,lay

        ld hl,START + 1         ; A is 0, which looks like all keys down. Left wins, so the first move is onto START

; ---- Steer ----------------------------------------------------------------------------------------------------------
; Here A has the keys, 0 for down: bit 1 up, 2 down, 3 right, 4 left. D is the old head's value (in a new game, $57).
;
; One loop does four jobs.
; 1. It tries a key on each turn, and a key that is down puts A in C. Later keys overrule earlier ones, and with no key
;    C stays as it was. A table of headings would need an address, so four instructions work them out from B instead:
;
;        B    62    61          60          59          58          57 ... 1
;        key  none  up          down        right       left        none
;        A    127   BIAS - 32   BIAS + 32   BIAS + 1    BIAS - 1    unused
;
;    There is no deeper reason why they do. They were found by trying short sequences until one gave these numbers.
; 2. It takes BIAS from HL. Every heading can then be a positive byte, which needs no sign extension.
; 3. It leaves B = 0 and E = 255.
; 4. It leaves A = 64 + 5, which the crash test needs.

steer:  or %11100001            ; the other bits must never look like keys
        ld e,a
        ld b,BIAS
try:    or b
        rra                     ; A = this turn's heading
        sra e                   ; the next key drops into carry, and 1s come in at the top
        jr c,not_down
        ld c,a
not_down:
        sub b
        xor 100
        dec hl
        djnz try

        add hl,bc               ; move. Rows follow each other in memory, so the sides are no walls

; ---- Three reasons to start again, and one jump ---------------------------------------------------------------------
; The crash and the win each set bit 5 of A. Adding H moves that news up to bit 6, and works out the edges in bit 1.
;
;        H                           $57     $58-$59   $5A     $5B
;        low two bits of A or H      11      any       1x      11
;        bit 1 after adding H        1       any       0       1
;        bit 1 of H                  1       0         1       1
;        both                        1       0         0       1        1: above or below the board

        sub (hl)                ; 64-70 for a rabbit (-1), nothing or the five oldest pieces; 38-63 for a crash
        or d                    ; the old head is 32 only if no rabbit was left
        or h                    ; $58-$5F if all is well, or else $78-$7F
        add a,h                 ; $B0-$B9, or else $D0-$D9
        and h                   ; H always has bit 6
        and %01000010
        jr nz,restart

; ---- Stamp the head, age the body, count the rabbits ----------------------------------------------------------------
; Here B = 0 and E = 255. A rabbit under the head is eaten by being overwritten. The sweep ages the head too, so it
; ends as 32 less the rabbits.

        ld (hl),STAMP
        ld d,LAST_CELL / 256
age:    ld a,(de)
        cp d                    ; D is about 90, above any piece of the snake. Carry: not a rabbit
        jr c,not_rabbit
        dec (hl)
not_rabbit:
        sbc a,b                 ; take the carry off, so all but rabbits lose 1. Only an empty cell borrows...
        adc a,b                 ; ...and gets its 1 back
        ld (de),a
        bit 3,d
        dec de
        jr nz,age

; ---- Blank the bitmap, which is also the game's only delay ----------------------------------------------------------
; Here DE = $57FE, and A = 0 because the sweep ended on $57FF. At 33 T-states a byte this takes three frames, and makes
; the pace 13 moves a second.

blank:  ld (de),a
        dec de
        bit 6,d                 ; clear below $4000
        jr nz,blank

        out (ULA),a             ; a black border
        in a,(ULA)              ; A is the top half of the port's address, and 0 reads all rows of keys at once
        ld d,(hl)
        jr steer
