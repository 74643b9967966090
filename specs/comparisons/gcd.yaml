version: 1
title: GCD
description: >-
  Euclid's greatest common divisor. Every round needs a remainder, which the Z80 has to work out bit by bit.
caveat: >-
  Division is among the slowest instructions of a real MIPS, and here it counts as one cycle.

contenders:
  - { name: DCPU-16, program: ../../games/kernels/gcd/gcd.dasm16, options: { version: "1.7" } }
  - { name: MIPS, program: ../../games/kernels/gcd/gcd.s }
  - { name: Z80, program: ../../games/kernels/gcd/gcd.asm, machine: spectrum }
  - { name: RISC-V, program: ../../games/kernels/gcd/gcd-riscv.s, machine: riscv }

input:
  memory:
    first: { half: 59089 }
    second: { half: 36519 }
result:
  memory:
    result: { half: 37 }
marks:
  next round: round
  done: done
