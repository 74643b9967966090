; Insertion sort of `count` bytes, at most 255.
; Each value in turn sinks through the sorted ones
; before it.

main:   ld de,values        ; the last sorted one
        ld c,1              ; how many are sorted
more:   ld a,(count)
        scf
        sbc a,c
        jr c,done           ; count <= C
insert: ld h,d
        ld l,e              ; HL is just below the gap
        inc de
        ld a,(de)
        push de
        ld b,c              ; how far it can sink
look:   cp (hl)
        jr nc,place
shift:  ld d,(hl)           ; a larger one moves up
        inc hl
        ld (hl),d
        dec hl
        dec hl
        djnz look
place:  inc hl
        ld (hl),a
        pop de
        inc c
        jr more
done:   halt

count:  dw 0
values: ds 255
