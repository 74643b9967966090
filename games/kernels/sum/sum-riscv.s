# Adds up `count` 16-bit numbers.
# Only loads and stores reach memory.

main:   li    a0, 0          # the sum
        la    t0, numbers
        lhu   t1, count
        slli  t1, t1, 1      # two bytes each
        add   t1, t1, t0     # where the numbers end
        beq   t0, t1, done
next:   lhu   t2, 0(t0)
        add   a0, a0, t2
        addi  t0, t0, 2
        bne   t0, t1, next
done:   sh    a0, result, t0 # keeps the low 16 bits
        li    a7, 10         # exit
        ecall

        .data
count:   .half 0
result:  .half 0
numbers: .space 510
