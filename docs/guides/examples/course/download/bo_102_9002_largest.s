largest:
        li    $v0, 0
loop:   lw    $t2, 0($a0)
        blt   $t2, $v0, small
        move  $v0, $t2
small:  addi  $a0, $a0, 4
        addi  $a1, $a1, -1
        bgtz  $a1, loop
        jr    $ra
