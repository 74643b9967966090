# Counts the primes below `limit` with the sieve of
# Eratosthenes: a number that is not yet crossed out
# is prime, and its multiples are then crossed out.
# BLTU and BGEU are one instruction each, where MIPS
# must compare first and then branch.

main:   li    a3, 0          # primes so far
        la    a0, crossed
        lhu   a1, limit
        add   a2, a0, a1     # where the table ends
        li    t0, 1
try:    addi  t0, t0, 1
        beq   t0, a1, done
        add   t1, a0, t0
        lbu   t2, 0(t1)
        bnez  t2, try
prime:  addi  a3, a3, 1
        add   t1, t1, t0     # begin at twice the prime
        bgeu  t1, a2, try
        li    t2, 1
cross:  sb    t2, 0(t1)
        add   t1, t1, t0     # the next multiple
        bltu  t1, a2, cross
        j     try
done:   sh    a3, result, t0 # t0 takes the address
        li    a7, 10         # exit
        ecall

        .data
limit:   .half 2             # from 2 to 2000
result:  .half 0
crossed: .space 2000
