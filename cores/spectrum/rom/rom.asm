; A small ROM for the 48K Spectrum. It has no BASIC: only the services that machine code asks of a ROM,
; at the addresses where it expects them. Nothing here relies on IY, or on RAM having been set up.

; BASIC's variables, under the names that the Spectrum's manual gives them.
KSTATE  equ $5c00               ; here: the character being held, and the frames until it repeats
LAST_K  equ $5c08
REPDEL  equ $5c09
REPPER  equ $5c0a
TVDATA  equ $5c0e               ; a control code that awaits an operand, and AT's row
CHARS   equ $5c36
ERR_NR  equ $5c3a
FLAGS   equ $5c3b               ; bit 5: LAST_K is new
TV_FLAG equ $5c3c               ; bit 0: printing goes to the lower screen
BORDCR  equ $5c48
PROG    equ $5c53
FLAGS2  equ $5c6a               ; bit 3: caps lock
FRAMES  equ $5c78
UDG     equ $5c7b
COORDS  equ $5c7d
S_POSN  equ $5c88               ; 33 - column, 24 - row
SPOSNL  equ $5c8a               ; the same for the lower screen
ATTR_P  equ $5c8d               ; permanent colours, then their mask
ATTR_T  equ $5c8f               ; temporary colours
MASK_T  equ $5c90               ; set bits keep the colour that is on the screen
P_FLAG  equ $5c91               ; bit 0: OVER, bit 2: INVERSE
MEMBOT  equ $5c92               ; here: the one number that the calculator's stack holds
RAMTOP  equ $5cb2
PROGRAM equ $5ccb

ULA     equ $fe
TOP_UDG equ $ff58
RST_30  equ $f7

; Moves on to an address. The gap is filled with `rst $30`, so a call into it is caught.
        macro at address
        ds address-$,RST_30
        endm

        macro entry address,routine
        at address
        jp routine
        endm

        org 0
        di                      ; also the offset of a `jr` at $ffff, which IM 2 handlers rely on
        jp reset

        entry $0008,error
        entry $0010,print
        entry $0030,stray_call
        entry $0038,interrupt
        at $0052
        ret                     ; programs call this to find their own address
        at $0066
        retn
        entry $028e,key_scan
        entry $02bf,keyboard
        at $03b5
        di
        jp beeper               ; $03b6
        entry $04c2,save_block
        entry $053f,load_done
        at $0556
        di
        ex af,af'
        ld hl,load_done
        push hl
        jp load_block
        entry $0562,load_block  ; for loaders that do the above themselves
        at $05e3
        call $05e7
        ret nc
        jp timed_edge           ; $05e7
        at $096f
        ret                     ; loaders send printing here to hide it
        entry $09f4,print_on_screen
        entry $0d4d,use_permanent
        entry $0d6b,cls
        entry $0d6e,cls_lower
        entry $0daf,cls_all
        entry $0dd9,set_position
        entry $0dfe,scroll
        entry $0e44,clear_rows
        at $0e9b
        ld a,24
        sub b
        jp row_address          ; $0e9e
        entry $1303,idle
        entry $15f2,print
        entry $1601,open_channel
        entry $1655,make_gap
        at $1792
        ret
        entry $1a1b,print_number
        entry $1f3d,pause
        entry $1f54,break_key
        entry $203c,print_string
        at $21f3                ; a bare program's last `ret` pops the ROM's first two bytes, and comes here
        halt
        jr $-1
        entry $229b,border
; HL = the byte of the pixel at x = C, y = B counted up from row 21, and A = its place from the left.
        at $22aa
plot_address:
        ld a,175
        sub b                   ; $22ac, for programs that count from another line
        jr nc,$22b0
        xor a                   ; a point above the picture is put on its top line
        entry $22b0,pixel_address
        entry $22e5,plot
        at $2d28
        ld c,a
        ld b,0
        ld (MEMBOT),bc          ; $2d2b
        ret
        at $2de3
        ld bc,(MEMBOT)
        jp print_number

; These fill a stretch in which programs call nothing.
        at $2e00
        include "devices.asm"

; Where it stops, by the cause. faults.ts knows these addresses, and reads the two words at KSTATE.
        at $3080
no_routine:
        halt
        at $3084
basic_error:
        halt
        at $3088
was_reset:
        halt

; Starts the program at HL as RANDOMIZE USR would. The stack goes below SP; 0 asks for the usual place.
        at $3100
start_code:
        di
        exx
        ld hl,KSTATE
        ld de,KSTATE+1
        ld bc,PROGRAM-KSTATE-1
        ld (hl),0
        ldir
        ld hl,font+8*('A'-' ')  ; the user's graphics begin as the letters A to U
        ld de,TOP_UDG
        ld (UDG),de
        ld c,21*8
        ldir
        ld hl,0
        add hl,sp
        ld a,h
        or l
        jr nz,.stack
        ld hl,TOP_UDG-1
.stack  ld sp,hl
        ld (RAMTOP),hl
        ld hl,PROGRAM
        ld (PROG),hl
        ld hl,5*256+35          ; keys repeat after 35 frames, and then every 5
        ld (REPDEL),hl
        ld iy,ERR_NR
        ld (iy+0),$ff           ; no error
        ld a,7
        call border
        call cls_all
        call lay_out_areas
        ld hl,idle
        push hl
        exx
        ld b,h
        ld c,l
        ld a,$3f
        ld i,a
        im 1
        ei
        jp (hl)

; Where a program that returns "to BASIC" ends up.
idle:   ei
        halt
        jr idle

; `rst 8` and a byte stop with a BASIC report. Report $ff is "OK".
error:  pop hl
        ld a,(hl)
        ld (ERR_NR),a
        inc a
        jr z,idle
        ld (KSTATE+2),hl
        ld ix,basic_error
        ld de,.text
        jp report
.text   db "The program gave a BASIC error. ",0

reset:  ld ix,was_reset
        ld de,.text
        jp report
.text   db " The program reset the computer.",0

; The filler's `rst $30` has pushed the address after the one that was called.
stray_call:
        pop hl
        pop de
        dec hl
        ld a,h
        cp $40
        jr c,.keep
        inc hl                  ; the program's own `rst $30`
        ex de,hl
        ld hl,$0030
.keep   ld (KSTATE),hl
        ld (KSTATE+2),de
        ld ix,no_routine
        ld de,.text
        jp report
.text   db " No ROM routine at $",1,".        Set the rom option for BASIC.  ",0

; Shows the text at DE on the bottom rows, and stops at IX. A 1 in the text stands for the address in KSTATE.
report: di
        ld sp,KSTATE
        call prepare
        ld hl,font-256
        ld (CHARS),hl
        xor a
        ld (CHANS+1),a
        ld (TVDATA),a
        ld (TV_FLAG),a
        ld (P_FLAG),a
        ld hl,%01010111         ; bright white on red, with no mask
        ld (ATTR_T),hl
        ld hl,2*256+33          ; row 22
        ld (S_POSN),hl
.next   ld a,(de)
        inc de
        cp 1
        jr z,.address
        jr c,.stop
        call print
        jr .next
.address
        ld a,(KSTATE+1)
        call print_hex
        ld a,(KSTATE)
        call print_hex
        jr .next
.stop   jp (ix)

print_hex:
        push af
        .4 rrca
        call .digit
        pop af
.digit  and 15
        add a,'0'
        cp '9'+1
        jp c,print
        add a,'A'-'9'-1
        jp print

        include "system.asm"

        at $33c3
        ldir
        ret

        include "screen.asm"

; Games point I here to get a table of $ff bytes for interrupt mode 2.
        at $386e
        ds $3d00-$,$ff

font:   include "font.asm"
        assert $ == $4000
