# Multiplies two 16-bit numbers to make 32 bits,
# which is just one register. MUL belongs to the
# M extension, which a small RISC-V may leave out.

main:   lhu   t0, first
        lhu   t1, second
times:  mul   a0, t0, t1
done:   sw    a0, product, t0 # t0 takes the address
        li    a7, 10         # exit
        ecall

        .data
first:   .half 0
second:  .half 0
product: .word 0
