        addi t0, zero, 5
        addi t1, zero, -1
        add  t2, t0, t1
        sw   t2, 36(gp)
big:    li   t3, 0x12345678
done:   j    done
