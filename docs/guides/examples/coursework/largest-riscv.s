# Prints the largest of five numbers, on RISC-V.
        .data
list:   .word 12, 40, 7, 33, 25

        .text
main:   la    a0, list
        li    a1, 5
        jal   largest
        li    a7, 1             # print a number
        ecall
        li    a7, 10            # exit
        ecall

# a0 becomes the largest of the a1 words at a0.
largest:
        lw    t1, 0(a0)
next:   lw    t0, 0(a0)
        ble   t0, t1, skip
        mv    t1, t0            # the largest so far
skip:   addi  a0, a0, 4
        addi  a1, a1, -1
        bnez  a1, next
        mv    a0, t1
        ret
