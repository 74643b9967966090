main:   li   a0, 3
        li   a1, 4
        jal  sum_squares
        j    end

sum_squares:
        addi sp, sp, -12
        sw   ra, 8(sp)
        sw   a1, 4(sp)
        jal  square
        sw   a0, 0(sp)
        lw   a0, 4(sp)
        jal  square
        lw   t0, 0(sp)
        add  a0, a0, t0
        lw   ra, 8(sp)
        addi sp, sp, 12
        ret

square: mv   t0, a0          # leave this procedure as it is
        mv   a1, a0
        mul  a0, t0, a1
        ret
end:
