; Snake for the ZX Spectrum 48K, after the design of the 93-byte ZX Spectrum Snake.
; The attributes are the board: 0 is empty, 255 a rabbit, anything else the moves a body cell has left.

restart:
        ld de,$5aff
lay:    ld a,r                  ; clear the board and lay rabbits in one pass
        add a,e
        cp 3
        sbc a,a
        ld (de),a
        dec de
        bit 3,d
        jr nz,lay
        ld hl,$5990
        xor a                   ; as if every key were down: left wins
steer:  rra
        rra
        jr c,$+5
        ld bc,-32
        rra
        jr c,$+5
        ld bc,32
        rra
        jr c,$+5
        ld bc,1
        rra
        jr c,$+4
        ld b,e
        ld c,e
        add hl,bc
        ld a,h
        inc a
        and 3
        jr z,restart            ; off the board
        ld a,(hl)
        inc a
        cp 7
        jr nc,restart           ; into the body
        ld (hl),33
        ld d,$5a
age:    ld a,(de)
        inc a
        jr nz,$+3
        dec (hl)
        sub 2
        jr c,$+3
        ld (de),a
        dec de
        bit 3,d
        jr nz,age
        ld a,(hl)
        and 32
        jr nz,restart           ; no rabbit left
blank:  ld (de),a
        dec de
        bit 6,d
        jr nz,blank
        out ($fe),a
        in a,($fe)
        jr steer
