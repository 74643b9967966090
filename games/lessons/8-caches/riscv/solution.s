        .data
x:      .word 2:32
        .space 16
y:      .word 3:32
        .text
        la   a0, x
        la   a1, y
        addi a2, a0, 128     # where x ends
        li   s0, 0
loop:   lw   t1, 0(a0)
        lw   t2, 0(a1)
        mul  t1, t1, t2
        add  s0, s0, t1      # the dot product
        addi a0, a0, 4
        addi a1, a1, 4
        bne  a0, a2, loop
