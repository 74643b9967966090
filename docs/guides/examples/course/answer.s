# $v0 becomes the largest of the $a1 words at $a0. There is at least one word.
largest:
        lw    $v0, 0($a0)
next:   lw    $t0, 0($a0)
        ble   $t0, $v0, skip
        move  $v0, $t0
skip:   addi  $a0, $a0, 4
        addi  $a1, $a1, -1
        bnez  $a1, next
        jr    $ra
