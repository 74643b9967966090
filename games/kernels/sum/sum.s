# Adds up `count` 16-bit numbers.
# Only loads and stores reach memory.

main:   li    $v1, 0         # the sum
        la    $t0, numbers
        lhu   $t1, count
        sll   $t1, $t1, 1    # two bytes each
        addu  $t1, $t1, $t0  # where the numbers end
        beq   $t0, $t1, done
next:   lhu   $t2, 0($t0)
        addu  $v1, $v1, $t2
        addiu $t0, $t0, 2
        bne   $t0, $t1, next
done:   sh    $v1, result    # keeps the low 16 bits
        li    $v0, 10        # exit
        syscall

        .data
count:   .half 0
result:  .half 0
numbers: .space 510
