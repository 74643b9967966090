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

dot:    addiu $sp, $sp, -8
        sh    $zero, 0($sp)    # sum = 0
        sh    $zero, 2($sp)    # i = 0
test:   lhu   $t0, 2($sp)
        sltu  $t0, $t0, $a2    # i < length
        beqz  $t0, done
        lhu   $t0, 2($sp)
        sll   $t0, $t0, 1
        addu  $t0, $a0, $t0
        lhu   $t0, 0($t0)      # a[i]
        lhu   $t1, 2($sp)
        sll   $t1, $t1, 1
        addu  $t1, $a1, $t1
        lhu   $t1, 0($t1)      # b[i]
        mul   $t0, $t0, $t1
        lhu   $t1, 0($sp)
        addu  $t1, $t1, $t0
        sh    $t1, 0($sp)      # sum += ...
        lhu   $t0, 2($sp)
        addiu $t0, $t0, 1
        sh    $t0, 2($sp)      # i++
        j     test
done:   lhu   $v0, 0($sp)
        addiu $sp, $sp, 8
        jr    $ra
