; Multiplies two 16-bit numbers to make 32 bits.
; The Z80 cannot multiply, so this is long
; multiplication in binary. The product grows in
; DE:HL as the multiplier shifts out of DE.

main:   ld de,(first)
        ld bc,(second)
times:  ld hl,0
        ld a,16             ; bits to go
double: add hl,hl           ; shift all 32 bits left
        rl e
        rl d                ; carry: the next digit
        jr nc,skip
        add hl,bc           ; it is 1, so add
        jr nc,skip
        inc de              ; carry into the top half
skip:   dec a
        jr nz,double
done:   ld (product),hl
        ld (product+2),de
        halt

first:   dw 0
second:  dw 0
product: dw 0,0             ; low word first
