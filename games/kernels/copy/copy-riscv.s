# Copies `count` 16-bit values, at least one.
# A register holds two of them, so they go in pairs.

main:   la    a0, source
        la    a1, target
        lhu   t0, count
        andi  t1, t0, -2     # ANDI extends the sign
        slli  t1, t1, 1
        add   t1, t1, a0     # where the pairs end
        beq   a0, t1, odd
copy:   lw    t2, 0(a0)
        sw    t2, 0(a1)
        addi  a0, a0, 4
        addi  a1, a1, 4
        bne   a0, t1, copy
odd:    andi  t0, t0, 1      # is one left over?
        beqz  t0, done
        lhu   t2, 0(a0)
        sh    t2, 0(a1)
done:   li    a7, 10         # exit
        ecall

        .data
count:  .half 1
        .align 2             # LW needs a multiple of 4
source: .space 512
target: .space 512
