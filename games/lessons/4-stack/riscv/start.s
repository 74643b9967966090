main:   li   a0, 3
        li   a1, 4
        jal  sum_squares
        j    end

sum_squares:
        jal  square
        mv   t0, a0
        mv   a0, a1
        jal  square
        add  a0, a0, t0
        ret

square: mv   t0, a0          # leave this procedure as it is
        mv   a1, a0
        mul  a0, t0, a1
        ret
end:
