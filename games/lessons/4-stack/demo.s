main:   li   $a0, 3
        jal  fact
        j    end

fact:   addi $sp, $sp, -8    # take a frame
        sw   $ra, 4($sp)
        sw   $a0, 0($sp)
        li   $v0, 1
        beq  $a0, $zero, leave
        addi $a0, $a0, -1
        jal  fact
        lw   $a0, 0($sp)
        mul  $v0, $v0, $a0
leave:  lw   $ra, 4($sp)
        addi $sp, $sp, 8     # give it back
        jr   $ra
end:
