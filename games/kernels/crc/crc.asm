; The CRC-16 of a string, a bit at a time: polynomial
; $1021, starting from $ffff (CCITT-FALSE).
; Only A can XOR, so each half passes through it.

main:   ld hl,$ffff
        ld de,text
fetch:  ld a,(de)
        or a
        jr z,done
mix:    xor h               ; into the top byte
        ld h,a
        ld b,8
shift:  add hl,hl           ; the top bit goes to carry
        jr nc,clear
        ld a,h
        xor $10
        ld h,a
        ld a,l
        xor $21
        ld l,a
clear:  djnz shift
        inc de
        jr fetch
done:   ld (result),hl
        halt

result: dw 0
text:   ds 300
