version: 1
title: Lamplighter
description: >-
  One game in C, compiled for three CPUs at two levels. One keyboard drives all six builds, turn by turn, and their
  towns stay the same.
caveat: >-
  GCC compiled for MIPS and RISC-V, and SDCC for the Z80, so this compares
  compilers as much as CPUs. SDCC has no -O levels, and its nearest flags stand for them. Most of a turn is drawing, and a
  cell is 64 stores on MIPS and RISC-V but 9 on the Spectrum. The wait between turns is not counted.

contenders:
  - { name: MIPS -O0, program: ../../games/c/lamplighter-mips-O0.elf }
  - { name: RISC-V -O0, program: ../../games/c/lamplighter-riscv-O0.elf }
  - { name: Z80 -O0, program: ../../games/c/lamplighter-z80-O0.ihx }
  - { name: MIPS -O2, program: ../../games/c/lamplighter-mips-O2.elf }
  - { name: RISC-V -O2, program: ../../games/c/lamplighter-riscv-O2.elf }
  - { name: Z80 -O2, program: ../../games/c/lamplighter-z80-O2.ihx }

controls: { left: a, right: d, up: w, down: s, pause: p, start: { key: enter, label: new game } }
move: { from: take_turn, to: wait_frames }
same: { walker: 1, ghosts: 12, lamps: 12, light: 160, score: 2, seed: 2, state: 1 }
result:
  memory: { lamps_lit: 4, lives: 3 }
marks:
  begin a turn: take_turn
  wait: wait_frames
line: lamplighter.c:121

# The first night, with all four lamps lit. A number is so many turns with no key.
moves: [1, right, 3, down, 5, right, 1, up, 4, right, 2, up, right, 1, down, up, right, left, 1, right, down, 13]
