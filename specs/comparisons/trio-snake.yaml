version: 1
title: Snake
description: >-
  One game, written four times to the same rules and the same random numbers. One keyboard drives all four machines,
  move by move, and their boards stay the same.
caveat: >-
  Most of a move is drawing, so this compares displays as much as CPUs: a tile is 2 stores on the DCPU-16, 64 on MIPS
  and RISC-V, and 36 on the Spectrum. The wait between moves is not counted.

contenders:
  - { name: DCPU-16, program: ../../games/trio-snake/dcpu16/snake.dasm16, options: { version: "1.7" } }
  - { name: MIPS, program: ../../games/trio-snake/mips/snake.s, options: { host: bitmap } }
  - { name: Z80, program: ../../games/trio-snake/spectrum/snake.asm, machine: spectrum }
  - { name: RISC-V, program: ../../games/trio-snake/riscv/snake.s, machine: riscv, options: { host: bitmap } }

controls: { left: a, right: d, up: w, down: s }
input:
  memory:
    seed: { half: 0x2611 }
move: { from: turn, to: turned }
same: { board: 192 }
result:
  memory:
    board + 2: [16, 16, 22] # the score's tiles: 006
marks:
  begin a move: turn
  read a key: read_key
  advance: advance
  drag the tail: drag_tail
  draw a tile: put
  place an apple: place_apple

# Six games. The snake bites itself, runs into each of the four edges, and then tries to turn backwards.
# A number is so many moves with no key.
# biome-ignore format: a move to a line would be 150 lines
moves:
  [
    1, down, 1, left, 2, up, 3, right, 11, down, 4, left, 4, up, 5, right, 1, down, 4, left, 3, up, 5, right, 2, up,
    left, 9, down, 1, right, 2, up, right, 5, down, 3, left, up, 2, left, down, 3, right, 2, down, 1, left, 9, up, 5,
    right, 4, down, 3, left, 1, down, 2, left, 3, up, 7, right, 3, down, 2, right, 9, up, 2, left, 1, up, right, 2,
    down, 4, left, 11, up, 1, right, 6, down, right, up, 2, left, 4, down, 10, up, 2, right, 7, down, left, 7, up,
    right, 5, down, 3, left, 8, up, 22, up, 1, right, down, 4, left, 9, down, left, 18, down, 1, right, 2, up, 6, left,
    down, 18, up, 1, left, 4, down, right, 23, left, 6, down, 3, left, 2, up, 7, left, 4, down, right, 1, down, 3,
    left, 3, up, 5, right,
  ]
