version: 1
title: Shipped games
description: >-
  What one move costs in the games of the Play view: a row of falling in each Tetris, and a step of the tiny Snake.
caveat: >-
  These are different games, so they do different work. The MIPS Tetris has its host draw for it, at one cycle a call,
  and the Snake sweeps the whole board on every move to save bytes. The wait between moves is not counted.

contenders:
  - name: DCPU-16 Tetris
    spec: dcpu-tetris
    setup: [{ press: start }]
    move: { from: fall, to: next_row }
  - name: MIPS Tetris
    spec: mips-tetris
    move: { from: block_move_down, to: have_a_nap }
  - name: Z80 Snake
    spec: snake
    move: { from: steer, to: blank }
  - name: RISC-V Tetris
    spec: riscv-tetris
    move: { from: step_down, to: gravity_done }

moves: 24
