# Counts the characters before a string's zero.
# The loop only moves a pointer; the length is
# worked out afterwards.

main:   la    t0, text
        addi  t1, t0, 1      # the zero is not counted
next:   lbu   t2, 0(t0)
        addi  t0, t0, 1
        bnez  t2, next
done:   sub   a0, t0, t1
        sh    a0, result, t0 # t0 takes the address
        li    a7, 10         # exit
        ecall

        .data
result: .half 0
text:   .space 300
