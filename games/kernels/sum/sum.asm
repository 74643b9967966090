; Adds up `count` 16-bit numbers, at most 255.
; Only HL can add, and it is the best pointer too,
; so the pointer and the sum take turns in it.

main:   ld de,0             ; the sum
        ld hl,numbers
        ld a,(count)
        or a
        jr z,done
next:   ld c,(hl)           ; a byte at a time,
        inc hl              ; low byte first
        ld b,(hl)
        inc hl
        ex de,hl
        add hl,bc
        ex de,hl
        dec a
        jr nz,next
done:   ld (result),de
        halt

count:   dw 0
result:  dw 0
numbers: ds 510
