version: 1
title: Sort
description: >-
  Insertion sort of twenty small numbers. All four make the same comparisons and the same moves.
caveat: >-
  The cost depends on the order of the input. Each value takes a byte, except on the DCPU-16, which can address only
  words.

contenders:
  - { name: DCPU-16, program: ../../games/kernels/sort/sort.dasm16, options: { version: "1.7" } }
  - { name: MIPS, program: ../../games/kernels/sort/sort.s }
  - { name: Z80, program: ../../games/kernels/sort/sort.asm, machine: spectrum }
  - { name: RISC-V, program: ../../games/kernels/sort/sort-riscv.s, machine: riscv }

input:
  memory:
    count: { half: 20 }
    values: { byte: [93, 17, 240, 4, 128, 55, 201, 17, 76, 255, 0, 142, 31, 188, 64, 9, 222, 110, 47, 163] }
result:
  memory:
    values: { byte: [0, 4, 9, 17, 17, 31, 47, 55, 64, 76, 93, 110, 128, 142, 163, 188, 201, 222, 240, 255] }
marks:
  take a value: insert
  move one up: shift
  done: done
