; Printing, clearing and plotting.

BITMAP     equ $4000
ATTRIBUTES equ $5800
HOME       equ 24*256+33        ; row 0, column 0, as S_POSN holds it
LOWER_HOME equ 1*256+33

; Gives the variables that printing needs a value, if nothing has yet. Changes AF and HL.
prepare:
        ld a,(S_POSN)
        or a
        ret nz
        ld hl,HOME
        ld (S_POSN),hl
        ld hl,LOWER_HOME
        ld (SPOSNL),hl
        ld a,(CHARS+1)
        or a
        jr nz,.udg
        ld hl,font-256
        ld (CHARS),hl
.udg    ld a,(UDG+1)
        or a
        jr nz,.colour
        ld hl,font+8*('A'-' ')
        ld (UDG),hl
.colour ld a,%00111000          ; black on white, where it would be black on black
        ld hl,BORDCR
        call .default
        ld hl,ATTR_P
        call .default
        ld a,(hl)
        ld hl,ATTR_T
.default
        inc (hl)
        dec (hl)
        ret nz
        ld (hl),a
        ret

; Sends printing to stream A: 0 and 1 are the lower screen, and the others the upper.
open_channel:
        push af
        call select_stream
        pop af
        cp 2
        ld a,0
        adc a,a
        ld (TV_FLAG),a
; Drops the temporary colours. Changes AF and HL.
use_permanent:
        call prepare
        ld hl,(ATTR_P)
        ld a,(TV_FLAG)
        rra
        jr nc,.set
        ld hl,(BORDCR)
        ld h,0
.set    ld (ATTR_T),hl
        ld a,(P_FLAG)           ; each odd bit is the permanent form of the bit below it
        and %10101010
        ld l,a
        rrca
        or l
        ld (P_FLAG),a
        ret

cls:    call cls_all
cls_lower:
        call prepare
        ld hl,LOWER_HOME
        ld (SPOSNL),hl
        ld a,(BORDCR)
        ld b,2
        jr clear_rows.in_colour

cls_all:
        ld a,2
        call open_channel
        call restore_output
        ld hl,0
        ld (COORDS),hl
        ld hl,HOME
        ld (S_POSN),hl
        ld b,24
; Clears the bottom B rows.
clear_rows:
        ld a,(ATTR_P)
.in_colour
        ld c,a
.row    push bc
        ld a,24
        sub b
        ld d,a
        ld e,0
        call cell_address
        call attribute_address
        ld a,c
        ex de,hl
        call .fill
        ex de,hl
        ld c,8
        xor a
.line   call .fill
        inc h
        dec c
        jr nz,.line
        pop bc
        djnz .row
        ret
.fill   push hl
        ld b,32
.byte   ld (hl),a
        inc l
        djnz .byte
        pop hl
        ret

; Moves the whole picture up a row.
scroll: ld de,0
.row    push de
        call cell_address
        push hl
        inc d
        call cell_address
        pop de
        ld a,8
.line   push hl
        push de
        ld bc,32
        ldir
        pop de
        pop hl
        inc h
        inc d
        dec a
        jr nz,.line
        pop de
        inc d
        ld a,d
        cp 23
        jr nz,.row
        ld hl,ATTRIBUTES+32
        ld de,ATTRIBUTES
        ld bc,23*32
        ldir
        ld b,1
        jr clear_rows

; HL = the top byte of the cell at row D, column E.
cell_address:
        ld a,d
        and %00011000
        or high BITMAP
        ld h,a
        ld a,d
        and 7
        .3 rrca
        or e
        ld l,a
        ret

; HL = the top byte of text row A, and D = that row.
row_address:
        push de
        ld d,a
        ld e,0
        call cell_address
        ld a,d
        pop de
        ld d,a
        ld a,h
        ret

; DE = the attribute for the bitmap byte at HL.
attribute_address:
        ld a,h
        .3 rrca
        and 3
        or high ATTRIBUTES
        ld d,a
        ld e,l
        ret

; Gives the cell of the bitmap byte at HL the temporary colours.
paint:  call attribute_address
        ld hl,(ATTR_T)
        ld a,(de)
        xor l
        and h
        xor l
        ld (de),a
        ret

; HL = the variable that holds the present channel's position.
position:
        ld hl,S_POSN
        ld a,(TV_FLAG)
        rra
        ret nc
        ld l,low SPOSNL
        ret

; Moves to row 24 - B, column 33 - C.
set_position:
        call prepare
        call position
        ld (hl),c
        inc hl
        ld (hl),b
        ret

; Prints BC characters from DE.
print_string:
        ld a,b
        or c
        ret z
        ld a,(de)
        call print
        inc de
        dec bc
        jr print_string

; Prints BC in decimal.
print_number:
        push hl
        push de
        push bc
        ld h,b
        ld l,c
        call .digits
        pop bc
        pop de
        pop hl
        ret
.digits xor a                   ; HL = HL / 10 and A = the remainder, a bit at a time
        ld b,16
.bit    add hl,hl
        rla
        cp 10
        jr c,.next
        sub 10
        inc l
.next   djnz .bit
        push af
        ld a,h
        or l
        call nz,.digits
        pop af
        add a,'0'

; Hands A to the current channel. Keeps every register.
print:  push hl
        push de
        push bc
        push af
        ld c,a
        call has_channels
        ld de,print_on_screen
        jr nz,.call
        ld hl,(CURCHL)
        ld e,(hl)
        inc hl
        ld d,(hl)
.call   ex de,hl
        ld a,c
        call .hl
        pop af
        pop bc
        pop de
        pop hl
        ret
.hl     jp (hl)

; Prints the character or control code in A. Keeps every register.
print_on_screen:
        push hl
        push de
        push bc
        push af
        ld c,a
        call prepare
        call position
        push hl
        ld a,33
        sub (hl)
        ld e,a
        inc hl
        ld a,24
        sub (hl)
        ld d,a
        call obey
        pop hl
        ld a,33
        sub e
        ld (hl),a
        inc hl
        ld a,24
        sub d
        ld (hl),a
        pop af
        pop bc
        pop de
        pop hl
        ret

; Acts on the code in C at row D, column E, and moves D and E on.
; Column 32 and row 24 mean that the next character must first wrap or scroll.
obey:   ld hl,TVDATA
        ld a,(hl)
        ld (hl),0
        or a
        jr nz,operand
        ld a,c
        cp ' '
        jp nc,character
        cp 13
        jr z,new_line
        cp 6
        jr z,.comma
        cp 8
        jr z,.left
        cp 9
        jr z,.right
        sub 16                  ; INK to TAB wait for an operand
        cp 8
        ld a,'?'
        jp nc,character
        ld (hl),c
        ret
.comma  ld a,e
        or 15
        inc a
        jr tab
.left   dec e
        ret p
        ld e,31
        dec d
        ret p
        ld de,0
        ret
.right  call make_room
        inc e
        ret

new_line:
        call make_room.row
        ld e,0
        inc d
        ret

; Prints spaces as far as column A.
tab:    sub e
        and 31
        ret z
        ld b,a
.space  push bc
        ld a,' '
        call character
        pop bc
        djnz .space
        ret

; C is an operand for the control code in A. HL is TVDATA.
operand:
        cp 22
        jr c,colour
        cp 24
        jr nc,.second
        add a,2                 ; AT and TAB take two, and wait again as 24 and 25
        ld (hl),a
        inc hl
        ld (hl),c
        ret
.second inc hl
        ld a,(hl)
        jr nz,tab
        ld b,a
        ld a,(TV_FLAG)
        rra
        ld a,b
        jr nc,.row
        add a,22
.row    cp 24
        jr c,.column
        ld a,23
.column ld d,a
        ld a,c
        and 31
        ld e,a
        ret

; Code A is INK, PAPER, FLASH, BRIGHT, INVERSE or OVER, with the value C.
colour: push de
        add a,a
        ld e,a
        ld d,0
        ld hl,.fields-2*16
        add hl,de
        ld d,(hl)               ; the field's bits
        inc hl
        ld b,(hl)               ; and its lowest bit
        ld hl,P_FLAG
        cp 2*20
        jr nc,.shift
        ld hl,MASK_T
        ld a,c
        cp 8                    ; 8 keeps what is on the screen
        ld a,$ff
        jr z,.store
        xor a
        call .merge
        dec hl
        ld a,c
        cp 9                    ; 9 is black or white, against the other colour
        jr nz,.shift
        ld a,d
        cpl
        and (hl)
        and %00100100
        ld c,7
        jr z,.shift
        ld c,0
.shift  xor a
.times  add a,c
        djnz .times
.store  pop bc
        call .merge
        ld d,b
        ld e,c
        ret
.merge  xor (hl)
        and d
        xor (hl)
        ld (hl),a
        ret
.fields db $07,$01, $38,$08, $80,$80, $40,$40, $04,$04, $01,$01

; Wraps and scrolls until row D, column E is on the screen.
make_room:
        bit 5,e
        call nz,new_line
.row    ld a,d
        cp 24
        ret c
        push de
        call scroll
        pop de
        ld d,23
        ret

; Draws character A at row D, column E.
character:
        push af
        call make_room
        pop af
        push de
        call glyph
        push hl
        call cell_address
        pop de                  ; DE = the glyph, HL = the screen
        ld b,8
.line   ld a,(P_FLAG)
        ld c,a
        rra
        sbc a,a
        and (hl)                ; OVER keeps the old pixels, to be flipped
        bit 2,c
        jr z,.draw
        cpl
.draw   ex de,hl
        xor (hl)
        ex de,hl
        ld (hl),a
        inc de
        inc h
        djnz .line
        dec h
        call paint
        pop de
        inc e
        ret

; HL = the eight bytes of character A. Keeps DE.
glyph:  cp 165                  ; BASIC's keywords
        jr c,.known
        ld a,'?'
.known  ld bc,(CHARS)
        cp 128
        jr c,.index
        ld bc,(UDG)
        sub 144
        jr nc,.index
        and 15
        ld bc,mosaics
.index  ld l,a
        ld h,0
        .3 add hl,hl
        add hl,bc
        ret

; Block graphics: bits 0 to 3 are the top right, top left, bottom right and bottom left quarters.
mosaics:
        dup 16,n
        ds 4,(n & 1)*$0f+(n >> 1 & 1)*$f0
        ds 4,(n >> 2 & 1)*$0f+(n >> 3)*$f0
        edup

; HL = the byte of the pixel at x = C, y = A counted down from the top, and A = its place from the left.
pixel_address:
        push de
        ld b,a
        .3 rrca
        and 31
        ld d,a
        ld a,c
        .3 rrca
        and 31
        ld e,a
        call cell_address
        pop de
        ld a,b
        and 7
        or h
        ld h,a
        ld a,c
        and 7
        ret

; Plots x = C, y = B in the temporary colours.
plot:   ld (COORDS),bc
        ld a,175
        cp b
        ret c
        call prepare
        call plot_address
        ld b,a
        inc b
        ld a,1
.mask   rrca
        djnz .mask
        ld b,a
        ld a,(P_FLAG)
        ld c,a
        ld a,(hl)
        bit 0,c
        jr nz,.ink
        or b                    ; without OVER, start from a clear pixel
        xor b
.ink    bit 2,c
        jr nz,.put
        xor b
.put    ld (hl),a
        jp paint
