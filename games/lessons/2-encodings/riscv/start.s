        .data
subtract:
        .word 0x006283b3    # change this word
        .word 0x00008067    # ret

        .text
        li   a0, 9
        li   a1, 4
        la   t6, subtract
        jalr t6
