# Euclid's greatest common divisor: replace (a, b)
# with (b, a mod b) until b is 0.

main:   lhu   t0, first
        lhu   t1, second
round:  beqz  t1, done
        remu  t2, t0, t1     # into any register
        mv    t0, t1
        mv    t1, t2
        j     round
done:   sh    t0, result, t1 # t1 takes the address
        li    a7, 10         # exit
        ecall

        .data
first:  .half 0
second: .half 0
result: .half 0
