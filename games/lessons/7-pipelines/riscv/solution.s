        lui  s0, 0x10010     # the address of a
        lw   t1, 0(s0)
        lw   t2, 4(s0)
        lw   t4, 8(s0)
        add  t3, t1, t2
        sw   t3, 12(s0)
        sub  t5, t1, t4
        sw   t5, 16(s0)

        .data
a:      .word 9, 5, 2        # a, b, c
sum:    .word 0, 0           # sum, difference
