        .data
subtract:
        .word 0x40b50533    # 0100000 01011 01010 000 01010 0110011
        .word 0x00008067    # ret

        .text
        li   a0, 9
        li   a1, 4
        la   t6, subtract
        jalr t6
