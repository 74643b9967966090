; Snake for the ZX Spectrum, one of four that play
; the same game. ../README.md has the rules.
; Steer with W, A, S and D.
;
; The screen is a bit for each pixel, and a byte of
; colours for each 8 by 8. A tile is drawn at twice
; its size: 32 bytes of pixels, and 4 of colours.

ULA     equ $fe             ; the border and the keys
VECTOR  equ $feff           ; for interrupt mode 2

CELLS   equ 192             ; 12 rows of 16
UP      equ 1               ; directions, as link bits
RIGHT   equ 2
DOWN    equ 4
LEFT    equ 8
APPLE   equ 15              ; tiles
DIGIT   equ 16
BAR     equ 26
WRECK   equ 27
ICON    equ 28
START   equ 101             ; the head's first cell
REST    equ 8               ; moves between games

        org $8000
main:   di
        ld sp,VECTOR
        ld hl,woken
        ld (VECTOR),hl
        ld a,high VECTOR
        ld i,a
        im 2
        ld a,1              ; a blue border
        out (ULA),a
        call new_game

turn:   call read_key
        ld hl,resting
        ld a,(hl)
        or a
        jr nz,idle
        call steer
        call advance
turned: call wait
        jr turn

idle:   dec (hl)
        call z,new_game
        jr turned

; ---- The rules ------------------------------------
; The board starts at a multiple of 256, so with its
; page in H, L is a cell's number.

new_game:
        ld hl,board
wipe:   ld a,l
        cp 16
        sbc a,a             ; 255 in the top row,
        and BAR             ; and 0 below it
        cp (hl)
        call nz,put         ; draw only what changes
        inc l
        ld a,l
        cp CELLS
        jr nz,wipe
        ld de,opening
        ld a,(de)
lay:    ld l,a
        inc de
        ld a,(de)
        call put
        inc de
        ld a,(de)
        or a
        jr nz,lay
        ld hl,board+START
        ld (head),hl
        ld l,START-2
        ld (tail),hl
        ld a,RIGHT
        ld (heading),a
        ld a,CELLS-16-3
        ld (room),a
        call place_apple
        ret

; Turns to direction C, unless it is 0 or backwards.
steer:  ld a,c
        or a
        ret z
        call look_up
        ld hl,heading
        ld a,b
        cp (hl)
        ret z
        ld (hl),c
        ret

; For direction C: B = its opposite, E = its step.
look_up:
        ld ix,steps
        ld b,0
        add ix,bc
        ld e,(ix)
        ld b,(ix+opposite-steps)
        ret

; Takes the head one cell on.
advance:
        ld a,(heading)
        ld c,a
        call look_up
        ld hl,(head)
        ld a,l
        add a,e
        ld e,a
        ld d,h              ; DE is the cell ahead
        cp CELLS
        jr nc,crash
        xor l               ; only a step over a side
        and 31              ; flips all five low bits
        cp 31
        jr z,crash
        ld a,(de)
        or a
        jr z,free
        cp APPLE
        jr nz,crash

free:   ld a,(hl)           ; the head becomes body,
        xor 15
        or c                ; linked to the new one
        call put
        ex de,hl
        ld (head),hl
        ld c,(hl)           ; what was there
        ld a,b
        xor 15
        call put
        ld a,c
        or a
        jr nz,grow
        call drag_tail
        ret

grow:   call add_point
        ld hl,room
        dec (hl)
        jr z,over           ; it fills the board
        call place_apple
        ret

crash:  ld a,WRECK
        call put
over:   ld a,REST
        ld (resting),a
        ret

; The tail's one link says where it goes next.
drag_tail:
        ld hl,(tail)
        ld c,(hl)
        call look_up
        xor a
        call put
        ld a,l
        add a,e
        ld l,a
        ld (tail),hl
        ld a,(hl)
        xor b               ; cut the link behind it
        call put
        ret

; The score is the digits in cells 2 to 4.
add_point:
        ld hl,board+4
carry:  ld a,(hl)
        inc a
        cp DIGIT+10
        jr nz,last
        ld a,DIGIT
        call put
        dec l
        jr carry
last:   call put
        ret

; Tries random cells until one is empty.
place_apple:
        call random
        ld a,l
        cp CELLS
        jr nc,place_apple
        ld h,high board
        ld a,(hl)
        or a
        jr nz,place_apple
        ld a,APPLE
        call put
        ret

; HL = the next number of a 16-bit xorshift. Shifts
; go a bit at a time, but moving a byte is worth 8.
random: ld de,(seed)
        ld b,d              ; B:H:L = x << 8
        ld h,e
        ld l,0
        srl b
        rr h
        rr l                ; HL = x << 7
        ld a,h
        xor d
        ld h,a
        srl a               ; the new x >> 9
        xor l
        xor e
        ld l,a
        xor h               ; and x << 8
        ld h,a
        ld (seed),hl
        ret

; ---- The machine ----------------------------------

; C = the direction of a key that is down, or 0.
; A port gives five keys, with 0 for down.
read_key:
        ld a,$fb            ; Q W E R T
        in a,(ULA)
        ld c,UP
        bit 1,a
        ret z
        ld a,$fd            ; A S D F G
        in a,(ULA)
        ld c,LEFT
        rra
        ret nc
        ld c,DOWN
        rra
        ret nc
        ld c,RIGHT
        rra
        ret nc
        ld c,0
        ret

; Puts tile A in the cell at HL, and draws it.
; Keeps BC, DE and HL.
put:    ld (hl),a
        push bc
        push de
        push hl
        ld b,l              ; the cell: rrrrcccc
        ld e,a
        ld d,0
        ld hl,colours
        add hl,de
        ld c,(hl)
        ld hl,tiles
        add a,a
        add a,a
        add a,a
        ld e,a
        add hl,de
        ex de,hl            ; DE is the tile's shape

        ld a,b              ; the low byte of both its
        and $3f             ; addresses is rr0cccc0
        ld l,a
        and $30
        add a,l
        add a,a
        ld l,a
        ld a,b              ; the top two bits pick a
        rlca                ; third of the screen
        rlca
        and 3
        or $58
        ld h,a
        ld (hl),c           ; four squares of colour
        inc l
        ld (hl),c
        set 5,l
        ld (hl),c
        dec l
        ld (hl),c
        res 5,l

        add a,a             ; $58-$5A becomes
        add a,a             ; $40, $48 or $50
        add a,a
        and $7f
        ld h,a
        ld b,high doubled
half:   ld a,(de)           ; the left four dots
        rrca
        rrca
        rrca
        rrca
        and 15
        ld c,a
        ld a,(bc)
        ld (hl),a
        inc h               ; a line down is 256 on
        ld (hl),a
        inc l
        ld a,(de)           ; the right four
        and 15
        ld c,a
        ld a,(bc)
        ld (hl),a
        dec h
        ld (hl),a
        dec l
        inc h
        inc h
        inc de
        ld a,h
        and 7
        jr nz,half          ; until 8 lines are done
        ld a,h
        sub 8
        ld h,a
        bit 5,l
        set 5,l             ; the next 8 are 32 on
        jr z,half
        pop hl
        pop de
        pop bc
        ret

; Waits for seven frames. Interrupts are on only
; here, and all they do is end the HALT.
wait:   ld b,7
frame:  ei
        halt
        djnz frame
woken:  ret

; ---- Data -----------------------------------------

        align 256
doubled:                    ; four bits, each twice
        db $00,$03,$0c,$0f,$30,$33,$3c,$3f
        db $c0,$c3,$cc,$cf,$f0,$f3,$fc,$ff

seed:    dw 1
head:    dw 0
tail:    dw 0
heading: db 0
room:    db 0               ; cells left to grow into
resting: db 0               ; moves to the next game

; By direction: up  right  down       left
steps:    db 0, -16, 1, 0, 16, 0,0,0, -1
opposite: db 0, DOWN, LEFT, 0, UP, 0,0,0, RIGHT

; Cells and their tiles at the start of a game.
opening: db 1, ICON, 2, DIGIT, 3, DIGIT, 4, DIGIT
         db START-2, RIGHT, START-1, LEFT+RIGHT
         db START, 15-LEFT, 0

; The attribute byte of each tile.
GREEN   equ $04
LIME    equ $44
colours: db 0, GREEN, GREEN, GREEN, GREEN, GREEN, GREEN
         db LIME, GREEN, GREEN, GREEN, LIME, GREEN
         db LIME, LIME, $42 ; a bright red apple
         ds 11,$0f          ; white on blue
         db $47, $0e

        align 256
board:  ds CELLS,255        ; no tile: all get drawn

; A byte for each row, with bit 7 at the left.
tiles:
  db $00,$00,$00,$00,$00,$00,$00,$00 ;  0 empty
  db $7e,$7e,$7e,$3c,$3c,$18,$18,$00 ;  1 tail
  db $00,$07,$1f,$7f,$7f,$1f,$07,$00 ;  2 tail
  db $7e,$7f,$7f,$67,$67,$3f,$1f,$00 ;  3 bend
  db $00,$18,$18,$3c,$3c,$7e,$7e,$7e ;  4 tail
  db $7e,$7e,$7e,$66,$66,$7e,$7e,$7e ;  5 body
  db $00,$1f,$3f,$67,$67,$7f,$7f,$7e ;  6 bend
  db $3c,$fe,$f7,$ff,$ff,$f7,$fe,$3c ;  7 head
  db $00,$e0,$f8,$fe,$fe,$f8,$e0,$00 ;  8 tail
  db $7e,$fe,$fe,$e6,$e6,$fc,$f8,$00 ;  9 bend
  db $00,$ff,$ff,$e7,$e7,$ff,$ff,$00 ; 10 body
  db $3c,$7e,$ff,$db,$ff,$ff,$7e,$7e ; 11 head
  db $00,$f8,$fc,$e6,$e6,$fe,$fe,$7e ; 12 bend
  db $3c,$7f,$ef,$ff,$ff,$ef,$7f,$3c ; 13 head
  db $7e,$7e,$ff,$ff,$db,$ff,$7e,$3c ; 14 head
  db $0c,$10,$7e,$df,$bf,$ff,$7e,$3c ; 15 apple
  db $00,$3c,$66,$66,$66,$66,$3c,$00 ; 16 "0"
  db $00,$18,$38,$18,$18,$18,$3c,$00 ; 17 "1"
  db $00,$7c,$06,$3c,$60,$60,$7e,$00 ; 18 "2"
  db $00,$7c,$06,$1c,$06,$06,$7c,$00 ; 19 "3"
  db $00,$66,$66,$66,$7e,$06,$06,$00 ; 20 "4"
  db $00,$7e,$60,$7c,$06,$06,$7c,$00 ; 21 "5"
  db $00,$3c,$60,$7c,$66,$66,$3c,$00 ; 22 "6"
  db $00,$7e,$06,$0c,$18,$18,$18,$00 ; 23 "7"
  db $00,$3c,$66,$3c,$66,$66,$3c,$00 ; 24 "8"
  db $00,$3c,$66,$66,$3e,$06,$3c,$00 ; 25 "9"
  db $00,$00,$00,$00,$00,$00,$00,$00 ; 26 bar
  db $99,$5a,$3c,$e7,$e7,$3c,$5a,$99 ; 27 wreck
  db $00,$08,$2c,$7e,$7e,$7e,$3c,$00 ; 28 icon
