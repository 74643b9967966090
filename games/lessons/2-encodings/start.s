        .data
subtract:
        .word 0x01095020    # change this word
        .word 0x03e00008    # jr $ra

        .text
        li   $a0, 9
        li   $a1, 4
        la   $t9, subtract
        jalr $t9
