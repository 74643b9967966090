        .data
prices:  .half 30, 5, 12, 100
amounts: .half 2, 10, 1, 3
        .text
main:   la    $a0, prices
        la    $a1, amounts
        li    $a2, 4
        jal   dot
        li    $v0, 10
        syscall

dot:    li    $v0, 0
        beqz  $a2, done
next:   lhu   $t0, 0($a0)
        lhu   $t1, 0($a1)
        mul   $t0, $t0, $t1
        addu  $v0, $v0, $t0
        addiu $a0, $a0, 2
        addiu $a1, $a1, 2
        addiu $a2, $a2, -1
        bnez  $a2, next
done:   andi  $v0, $v0, 0xffff
        jr    $ra
