version: 1
title: Operations
description: >-
  Seven everyday operations, once each: what one CPU says in an instruction can take another several.
caveat: >-
  Nothing here loops, so the figures say more about encodings than about speed.

contenders:
  - { name: DCPU-16, program: ../../games/kernels/operations/operations.dasm16, options: { version: "1.7" } }
  - { name: MIPS, program: ../../games/kernels/operations/operations.s }
  - { name: Z80, program: ../../games/kernels/operations/operations.asm, machine: spectrum }
  - { name: RISC-V, program: ../../games/kernels/operations/operations-riscv.s, machine: riscv }

input:
  memory:
    value: { half: 234 }
result:
  memory:
    result: { half: 4936 }
marks:
  load a constant: constant
  load from memory: load
  add two registers: sum
  multiply by four: shift
  branch if equal: test
  call a procedure: invoke
  store to memory: store
