# The sieve of sieve.s, with one idea more: a smaller
# prime has already crossed out every multiple of p
# below p * p.

main:   li    $v1, 0         # primes so far
        la    $a0, crossed
        lhu   $a1, limit
        addu  $a2, $a0, $a1  # where the table ends
        li    $t0, 1
try:    addiu $t0, $t0, 1
        beq   $t0, $a1, done
        addu  $t1, $a0, $t0
        lbu   $t2, 0($t1)
        bnez  $t2, try
prime:  addiu $v1, $v1, 1
        mul   $t1, $t0, $t0  # begin at its square
        addu  $t1, $t1, $a0
        bgeu  $t1, $a2, try
        li    $t2, 1
cross:  sb    $t2, 0($t1)
        addu  $t1, $t1, $t0  # the next multiple
        bltu  $t1, $a2, cross
        j     try
done:   sh    $v1, result
        li    $v0, 10        # exit
        syscall

        .data
limit:   .half 2             # from 2 to 2000
result:  .half 0
crossed: .space 2000
