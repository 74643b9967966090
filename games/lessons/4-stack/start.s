main:   li   $a0, 3
        li   $a1, 4
        jal  sum_squares
        j    end

sum_squares:
        jal  square
        move $t0, $v0
        move $a0, $a1
        jal  square
        add  $v0, $v0, $t0
        jr   $ra

square: move $t0, $a0        # leave this procedure as it is
        move $a1, $a0
        mul  $v0, $t0, $a1
        jr   $ra
end:
