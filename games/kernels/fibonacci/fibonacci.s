# fib(n) = fib(n-1) + fib(n-2), by plain recursion.
# JAL leaves the return address in $ra, so a
# procedure that calls another must save it.

main:   lhu   $a0, n
        jal   fib
done:   sh    $v0, result
        li    $v0, 10        # exit
        syscall

# $v0 = fib($a0)
fib:    sltiu $t0, $a0, 2
        beqz  $t0, deeper
        move  $v0, $a0       # fib(0) = 0, fib(1) = 1
        jr    $ra            # a leaf needs no stack
deeper: addiu $sp, $sp, -8
        sw    $ra, 4($sp)
        sw    $a0, 0($sp)    # keep n
        addiu $a0, $a0, -1
        jal   fib
        lw    $a0, 0($sp)
        sw    $v0, 0($sp)    # keep fib(n-1) instead
        addiu $a0, $a0, -2
        jal   fib
        lw    $t0, 0($sp)
        addu  $v0, $v0, $t0
        lw    $ra, 4($sp)
        addiu $sp, $sp, 8
        jr    $ra

        .data
n:      .half 0
result: .half 0
