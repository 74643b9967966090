main:   li   a0, 3
        jal  fact
        j    end

fact:   addi sp, sp, -8      # take a frame
        sw   ra, 4(sp)
        sw   a0, 0(sp)
        bne  a0, zero, deeper
        li   a0, 1
        j    leave
deeper: addi a0, a0, -1
        jal  fact
        lw   t0, 0(sp)
        mul  a0, a0, t0
leave:  lw   ra, 4(sp)
        addi sp, sp, 8       # give it back
        ret
end:
