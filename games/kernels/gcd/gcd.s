# Euclid's greatest common divisor: replace (a, b)
# with (b, a mod b) until b is 0.

main:   lhu   $t0, first
        lhu   $t1, second
round:  beqz  $t1, done
        divu  $t0, $t1       # the remainder is in HI
        move  $t0, $t1
        mfhi  $t1
        j     round
done:   sh    $t0, result
        li    $v0, 10        # exit
        syscall

        .data
first:  .half 0
second: .half 0
result: .half 0
