# Counts the characters before a string's zero.
# The loop only moves a pointer; the length is
# worked out afterwards.

main:   la    $t0, text
        addiu $t1, $t0, 1    # the zero is not counted
next:   lbu   $t2, 0($t0)
        addiu $t0, $t0, 1
        bnez  $t2, next
done:   subu  $v1, $t0, $t1
        sh    $v1, result
        li    $v0, 10        # exit
        syscall

        .data
result: .half 0
text:   .space 300
