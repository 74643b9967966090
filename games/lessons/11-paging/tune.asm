; Plays a tune on the 128K's sound chip. Its two halves are at the same address, in different banks of memory.
        device zxspectrum128

PAGING  equ $7ffd               ; bits 0-2 choose the bank at $c000
AY_REG  equ $fffd               ; chooses one of the sound chip's registers
AY_DATA equ $bffd               ; sets it
BOARD   equ $5800               ; the screen's colours

; A note is a period: 110841 divided by its pitch in Hz.
NOTE_C  equ 424
NOTE_D  equ 377
NOTE_E  equ 336
NOTE_G  equ 283
NOTE_A  equ 252
HIGH_C  equ 212
HIGH_D  equ 189

        org $8000
start:  ld sp,$c000             ; the stack must not be in a bank that goes away
        im 1
        ei
        ld de,7*256+%00111100   ; register 7: tones on channels A and B, and no noise
        call set_ay
song:   ld a,1
        call play_bank
        ld a,3
        call play_bank
        jr song

; Switches bank A in, and plays the notes in it. The border shows the bank's number as a colour.
play_bank:
        out ($fe),a
        or $10                  ; bit 4 keeps the usual ROM in place
        ld bc,PAGING
        out (c),a
paged:  ld hl,BOARD             ; clear the picture
        ld de,BOARD+1
        ld bc,767
        ld (hl),0
        ldir
        ld hl,($c000)           ; channel B holds the bank's bass note
        ld d,2
        call set_period
        ld de,9*256+10
        call set_ay
        ld ix,$c002
.note   ld l,(ix+0)
        ld h,(ix+1)
        ld a,h
        or l
        ret z                   ; a period of 0 ends the notes
        ld d,0
        call set_period
        call draw
        ld de,8*256+15          ; register 8 is channel A's volume
.fade   call set_ay
        halt                    ; wait for the next frame
        dec e
        ld a,e
        cp 4
        jr nz,.fade
        inc ix
        inc ix
        jr .note

; Sets the pair of registers from D on to the period in HL.
set_period:
        ld e,l
        call set_ay
        inc d
        ld e,h
; Sets the sound chip's register D to E.
set_ay: ld bc,AY_REG
        out (c),d
        ld b,high AY_DATA
        out (c),e
        ret

; Shows the note at IX, whose period is HL. A long period is a low note, and goes low on the screen.
draw:   ld de,-128
        add hl,de
        add hl,hl
        ld a,l
        and %11100000           ; a row for each 16 of the period
        add a,ixl
        sub 2
        ld l,a
        ld de,BOARD+2*32
        add hl,de
        ld (hl),%01110000       ; bright yellow
        inc hl
        ld (hl),%00110000
        ret

        org $c000,1
call_half:
        dw NOTE_C*2
        dw NOTE_E,NOTE_G,HIGH_C,NOTE_G, NOTE_A,NOTE_E,NOTE_G,NOTE_D
        dw NOTE_E,NOTE_C,NOTE_E,NOTE_A, NOTE_G,HIGH_D,HIGH_C,NOTE_G
        dw 0

        org $c000,3
answer_half:
        dw NOTE_A*4
        dw NOTE_A,HIGH_C,HIGH_D,NOTE_A, HIGH_C,NOTE_G,NOTE_A,NOTE_E
        dw NOTE_G,NOTE_A,NOTE_E,NOTE_D, NOTE_E,NOTE_G,NOTE_D,NOTE_C
        dw 0

        page 0
