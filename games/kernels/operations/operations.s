# Seven everyday operations, to show their encodings.

constant: li    $t0, 1000
load:     lhu   $t1, value
sum:      addu  $t0, $t0, $t1
shift:    sll   $s0, $t0, 2
test:     beq   $s0, $t1, store
invoke:   jal   nothing
store:    sh    $s0, result
done:     li    $v0, 10      # exit
          syscall

nothing:  jr    $ra

          .data
value:    .half 0
result:   .half 0
