version: 1
title: Fibonacci
description: >-
  The twelfth Fibonacci number by plain recursion, which is 465 calls and little else. It shows what a call and a
  stack frame cost.
caveat: >-
  This measures calls. A loop would find the same number in eleven additions.

contenders:
  - { name: DCPU-16, program: ../../games/kernels/fibonacci/fibonacci.dasm16, options: { version: "1.7" } }
  - { name: MIPS, program: ../../games/kernels/fibonacci/fibonacci.s }
  - { name: Z80, program: ../../games/kernels/fibonacci/fibonacci.asm, machine: spectrum }
  - { name: RISC-V, program: ../../games/kernels/fibonacci/fibonacci-riscv.s, machine: riscv }

input:
  memory:
    n: { half: 12 }
result:
  memory:
    result: { half: 144 }
marks:
  call: fib
  done: done
