; Copies `count` 16-bit values, at least one.
; LDIR copies (HL) to (DE), steps both, and runs
; itself again until BC is 0: 21 T-states a byte.

main:   ld hl,(count)
        add hl,hl           ; two bytes each
        ld b,h
        ld c,l
        ld hl,source
        ld de,target
copy:   ldir
done:   halt

count:  dw 1
source: ds 512
target: ds 512
