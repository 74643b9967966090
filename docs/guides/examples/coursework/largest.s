# Prints the largest of five numbers. It has mistakes on purpose.
        .data
list:   .word 12, 40, 7, 33, 25

        .text
main:   la    $a0, list
        li    $a1, 5
        jal   largest
        move  $a0, $v0
        li    $v0, 1            # print a number
        syscall
        li    $v0, 10           # exit
        syscall

# $v0 becomes the largest of the $a1 words at $a0.
largest:
next:   lw    $to, 0($a0)
        ble   $t0, $t1, skip
        move  $t1, $t0          # the largest so far
skip:   addi  $a0, $a0, 4
        addi  $a1, $a1, -1
        bnez  $a1, next
        move  $v0, $t1
        jr    $ra
