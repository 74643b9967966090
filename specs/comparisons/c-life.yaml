version: 1
title: Life
description: >-
  Four generations of Conway's Game of Life, which move a glider one square down and one to the right. The work is in
  finding the elements of an array with two indices.
caveat: >-
  GCC compiled for MIPS and RISC-V, and SDCC for the Z80, so this compares
  compilers as much as CPUs. SDCC has no -O levels, and its nearest flags stand for them. The count ends before the board
  is drawn, but the size includes the code that draws.

contenders:
  - { name: MIPS -O0, program: ../../games/c/life-mips-O0.elf }
  - { name: RISC-V -O0, program: ../../games/c/life-riscv-O0.elf }
  - { name: Z80 -O0, program: ../../games/c/life-z80-O0.ihx, options: { start: direct } }
  - { name: MIPS -O2, program: ../../games/c/life-mips-O2.elf }
  - { name: RISC-V -O2, program: ../../games/c/life-riscv-O2.elf }
  - { name: Z80 -O2, program: ../../games/c/life-z80-O2.ihx, options: { start: direct } }

input:
  memory:
    generations: 4
    board: [0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 1, 1]
run: { until: show }
result:
  memory:
    board + 8: [0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 1, 1]
same: { board: 64 }
marks:
  next generation: breed
line: life.c:12
