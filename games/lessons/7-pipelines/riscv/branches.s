        li   s0, 5
outer:  li   t0, 4
inner:  addi t0, t0, -1
        bne  t0, zero, inner
        addi s0, s0, -1
        bne  s0, zero, outer
        li   a7, 10
        ecall
