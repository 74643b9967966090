; Seven everyday operations, to show their encodings.

constant: ld hl,1000
load:     ld de,(value)
sum:      add hl,de
shift:    add hl,hl
          add hl,hl
test:     or a              ; clear the carry
          sbc hl,de         ; compare, by subtracting
          add hl,de         ; and adding back: Z stays
          jr z,store
invoke:   call nothing
store:    ld (result),hl
done:     halt

nothing:  ret

value:    dw 0
result:   dw 0
