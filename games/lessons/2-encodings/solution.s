        .data
subtract:
        .word 0x00851022    # 000000 00100 00101 00010 00000 100010
        .word 0x03e00008    # jr $ra

        .text
        li   $a0, 9
        li   $a1, 4
        la   $t9, subtract
        jalr $t9
