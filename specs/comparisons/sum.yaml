version: 1
title: Array sum
description: >-
  Add up sixteen 16-bit numbers. The DCPU-16 adds straight from memory, MIPS must load first, and the Z80 fetches each
  number a byte at a time.
caveat: >-
  The numbers are 16 bits wide, which suits the DCPU-16. Bytes would suit the Z80, and 32 bits would suit MIPS.

contenders:
  - { name: DCPU-16, program: ../../games/kernels/sum/sum.dasm16, options: { version: "1.7" } }
  - { name: MIPS, program: ../../games/kernels/sum/sum.s }
  - { name: Z80, program: ../../games/kernels/sum/sum.asm, machine: spectrum }
  - { name: RISC-V, program: ../../games/kernels/sum/sum-riscv.s, machine: riscv }

input:
  memory:
    count: { half: 16 }
    numbers: { half: [312, 4095, 77, 1200, 9, 2611, 640, 48, 1982, 256, 3500, 1, 808, 5150, 93, 1024] }
result:
  memory:
    result: { half: 21806 }
marks:
  next number: next
  done: done
