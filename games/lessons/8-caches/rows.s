        .data
table:  .word 1:256
        .text
        li   $t0, 0          # 64 * row
outer:  li   $t1, 0          # 4 * column
inner:  add  $t2, $t0, $t1
        lw   $t3, table($t2)
        add  $s0, $s0, $t3
        addi $t1, $t1, 4
        bne  $t1, 64, inner
        addi $t0, $t0, 64
        bne  $t0, 1024, outer
