        addi t0, zero, 7
        sub  t1, zero, t0
        sw   t1, 0(gp)
        lw   t2, 0(gp)
        add  t3, t2, t0
