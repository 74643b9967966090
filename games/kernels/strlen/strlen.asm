; Counts the characters before a string's zero.
; One instruction is the whole loop: CPIR compares
; A with (HL), steps HL up and BC down, and runs
; itself again until they match.

main:   ld hl,text
        xor a               ; look for 0
        ld b,a
        ld c,a              ; with no limit
next:   cpir
done:   ld hl,-1            ; BC is -1 - length
        sbc hl,bc           ; carry is clear since XOR
        ld (result),hl
        halt

result: dw 0
text:   ds 300
