# The CRC-16 of a string, a bit at a time: polynomial
# 0x1021, starting from 0xffff (CCITT-FALSE).
# MIPS has no carry flag. The CRC is kept in the top
# half of a register, where its top bit is the sign.

main:   lui   $v1, 0xffff
        lui   $a1, 0x1021
        la    $a0, text
fetch:  lbu   $t0, 0($a0)
        beqz  $t0, done
mix:    sll   $t0, $t0, 24   # into the top byte
        xor   $v1, $v1, $t0
        li    $t1, 8
shift:  move  $t2, $v1
        sll   $v1, $v1, 1
        bgez  $t2, clear     # did a 1 fall out?
        xor   $v1, $v1, $a1
clear:  addiu $t1, $t1, -1
        bnez  $t1, shift
        addiu $a0, $a0, 1
        j     fetch
done:   srl   $v1, $v1, 16
        sh    $v1, result
        li    $v0, 10        # exit
        syscall

        .data
result: .half 0
text:   .space 300
