largest:
        lw    $v0, 0($a0)
again:  addi  $a1, $a1, -1
        beqz  $a1, done
        addi  $a0, $a0, 4
        lw    $t0, 0($a0)
        bge   $v0, $t0, again
        move  $v0, $t0
        j     again
done:   jr    $ra
