version: 1
title: Hanoi
description: >-
  Move a tower of six discs, by recursion. Most of the work is calls. At -O2, GCC makes the second call into a loop.
caveat: >-
  GCC compiled for MIPS and RISC-V, and SDCC for the Z80, so this compares
  compilers as much as CPUs. SDCC has no -O levels, and its nearest flags stand for them.

contenders:
  - { name: MIPS -O0, program: ../../games/c/hanoi-mips-O0.elf }
  - { name: RISC-V -O0, program: ../../games/c/hanoi-riscv-O0.elf }
  - { name: Z80 -O0, program: ../../games/c/hanoi-z80-O0.ihx, options: { start: direct } }
  - { name: MIPS -O2, program: ../../games/c/hanoi-mips-O2.elf }
  - { name: RISC-V -O2, program: ../../games/c/hanoi-riscv-O2.elf }
  - { name: Z80 -O2, program: ../../games/c/hanoi-z80-O2.ihx, options: { start: direct } }

input:
  memory: { discs: 6 }
result:
  memory:
    moves: { half: 63 }
    peg_of: [2, 2, 2, 2, 2, 2, 0]
line: hanoi.c:12
