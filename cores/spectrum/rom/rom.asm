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
        ld hl,0
        jp report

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
        entry $03b5,beeper
        entry $053f,load_done
        at $0556
        di
        ex af,af'
        ld hl,load_done
        push hl
        jp load_block
        entry $0562,load_block  ; for loaders that do the above themselves
        entry $09f4,print
        entry $0d4d,use_permanent
        entry $0d6b,cls
        entry $0d6e,cls_lower
        entry $0daf,cls_all
        entry $0dd9,set_position
        entry $0dfe,scroll
        entry $0e44,clear_rows
        entry $15f2,print
        entry $1601,open_channel
        entry $1a1b,print_number
        entry $1f3d,pause
        entry $1f54,break_key
        entry $203c,print_string
        at $21f3                ; a bare program's last `ret` pops the ROM's first two bytes, and comes here
        halt
        jr $-1
        entry $229b,border
        entry $22aa,plot_address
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
        inc a
        jr z,idle
        ld hl,$0008
        jr report

; The filler's `rst $30` has pushed the address after the one that was called.
stray_call:
        pop hl
        dec hl
        ld a,h
        cp $40
        jr c,report
        ld hl,$0030             ; the program's own `rst $30`

; Says that there is no routine at HL, on the bottom two rows, and stops.
report: di
        ld sp,KSTATE
        push hl
        call prepare
        ld hl,font-256
        ld (CHARS),hl
        xor a
        ld (TVDATA),a
        ld (TV_FLAG),a
        ld (P_FLAG),a
        ld hl,%01010111         ; bright white on red, with no mask
        ld (ATTR_T),hl
        ld de,.first
        ld bc,.second-.first
        call print_string
        pop hl
        ld a,h
        call print_hex
        ld a,l
        call print_hex
        ld bc,.end-.second
        call print_string
        halt
.first  db 22,22,0," No ROM routine at $"
.second db ".        Set the rom option for BASIC.  "
.end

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

        include "screen.asm"
        include "devices.asm"

; Games point I here to get a table of $ff bytes for interrupt mode 2.
        at $386e
        ds $3d00-$,$ff

font:   include "font.asm"
        assert $ == $4000
