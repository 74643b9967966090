# fib(n) = fib(n-1) + fib(n-2), by plain recursion.
# JAL leaves the return address in ra, so a
# procedure that calls another must save it.
# The argument and the result are both in a0.

main:   lhu   a0, n
        jal   fib
done:   sh    a0, result, t0 # t0 takes the address
        li    a7, 10         # exit
        ecall

# a0 = fib(a0)
fib:    li    t0, 2
        bgeu  a0, t0, deeper # fib(0) = 0, fib(1) = 1,
        ret                  # which a0 holds already
deeper: addi  sp, sp, -8
        sw    ra, 4(sp)
        sw    a0, 0(sp)      # keep n
        addi  a0, a0, -1
        jal   fib
        lw    t0, 0(sp)
        sw    a0, 0(sp)      # keep fib(n-1) instead
        addi  a0, t0, -2
        jal   fib
        lw    t0, 0(sp)
        add   a0, a0, t0
        lw    ra, 4(sp)
        addi  sp, sp, 8
        ret

        .data
n:      .half 0
result: .half 0
