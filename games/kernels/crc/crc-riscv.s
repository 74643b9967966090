# The CRC-16 of a string, a bit at a time: polynomial
# 0x1021, starting from 0xffff (CCITT-FALSE).
# RISC-V has no carry flag. The CRC is kept in the top
# half of a register, where its top bit is the sign.

main:   lui   a2, 0xffff0    # LUI sets the top 20 bits
        lui   a1, 0x10210
        la    a0, text
fetch:  lbu   t0, 0(a0)
        beqz  t0, done
mix:    slli  t0, t0, 24     # into the top byte
        xor   a2, a2, t0
        li    t1, 8
shift:  mv    t2, a2
        slli  a2, a2, 1
        bgez  t2, clear      # did a 1 fall out?
        xor   a2, a2, a1
clear:  addi  t1, t1, -1
        bnez  t1, shift
        addi  a0, a0, 1
        j     fetch
done:   srli  a2, a2, 16
        sh    a2, result, t0 # t0 takes the address
        li    a7, 10         # exit
        ecall

        .data
result: .half 0
text:   .space 300
