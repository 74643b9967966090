version: 1
title: Dot product
description: >-
  Multiply sixteen pairs of numbers and add them up. MIPS and RISC-V multiply in one instruction, and the Z80 must call
  a routine of its library.
caveat: >-
  GCC compiled for MIPS and RISC-V, and SDCC for the Z80, so this compares
  compilers as much as CPUs. SDCC has no -O levels, and its nearest flags stand for them. The size of the Z80's code
  leaves out the library.

contenders:
  - { name: MIPS -O0, program: ../../games/c/dot-mips-O0.elf }
  - { name: RISC-V -O0, program: ../../games/c/dot-riscv-O0.elf }
  - { name: Z80 -O0, program: ../../games/c/dot-z80-O0.ihx, options: { start: direct } }
  - { name: MIPS -O2, program: ../../games/c/dot-mips-O2.elf }
  - { name: RISC-V -O2, program: ../../games/c/dot-riscv-O2.elf }
  - { name: Z80 -O2, program: ../../games/c/dot-z80-O2.ihx, options: { start: direct } }

input:
  memory:
    count: { half: 16 }
    first: { half: [3, 14, 15, 92, 65, 35, 89, 79, 32, 38, 46, 26, 43, 38, 32, 79] }
    second: { half: [2, 71, 82, 81, 82, 84, 59, 4, 52, 35, 36, 2, 87, 47, 13, 52] }
result:
  memory:
    result: { half: 38272 }
line: dot.c:10
