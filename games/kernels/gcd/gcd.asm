; Euclid's greatest common divisor: replace (a, b)
; with (b, a mod b) until b is 0. The Z80 cannot
; divide, so a routine finds the remainder.

main:   ld hl,(first)
        ld de,(second)
round:  ld a,d
        or e                ; is DE 0?
        jr z,done
        call modulo
        ex de,hl
        jr round
done:   ld (result),hl
        halt

; HL = HL mod DE, by long division in binary.
modulo: ld a,h              ; A:C holds the dividend
        ld c,l
        ld hl,0
        ld b,16
digit:  sla c               ; bring down a bit
        rla
        adc hl,hl           ; this never carries
        sbc hl,de           ; does the divisor fit?
        jr nc,fits
        add hl,de           ; no: put it back
fits:   djnz digit
        ret

first:  dw 0
second: dw 0
result: dw 0
