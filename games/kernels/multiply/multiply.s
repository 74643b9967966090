# Multiplies two 16-bit numbers to make 32 bits,
# which is just one register.

main:   lhu   $t0, first
        lhu   $t1, second
times:  mul   $v1, $t0, $t1
done:   sw    $v1, product
        li    $v0, 10        # exit
        syscall

        .data
first:   .half 0
second:  .half 0
product: .word 0
