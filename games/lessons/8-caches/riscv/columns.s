        .data
table:  .word 1:256
        .text
        la   a0, table
        li   a1, 64          # bytes in a row
        li   a2, 1024        # bytes in the table
        li   s0, 0
        li   t1, 0           # 4 * column
outer:  li   t0, 0           # 64 * row
inner:  add  t2, t0, t1
        add  t2, t2, a0
        lw   t3, 0(t2)
        add  s0, s0, t3
        addi t0, t0, 64
        bne  t0, a2, inner
        addi t1, t1, 4
        bne  t1, a1, outer
