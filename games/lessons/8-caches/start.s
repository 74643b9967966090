        .data
x:      .word 2:32
y:      .word 3:32
        .text
        li   $t0, 0
        li   $s0, 0
loop:   lw   $t1, x($t0)
        lw   $t2, y($t0)
        mul  $t1, $t1, $t2
        add  $s0, $s0, $t1   # the dot product
        addi $t0, $t0, 4
        bne  $t0, 128, loop
