version: 1
title: String length
description: >-
  Find the zero at the end of a string. The Z80 has one instruction for the whole search.
caveat: >-
  Each repeat of the Z80's CPIR is fetched afresh and counts as an instruction. A character takes two bytes on the
  DCPU-16.

contenders:
  - { name: DCPU-16, program: ../../games/kernels/strlen/strlen.dasm16, options: { version: "1.7" } }
  - { name: MIPS, program: ../../games/kernels/strlen/strlen.s }
  - { name: Z80, program: ../../games/kernels/strlen/strlen.asm, machine: spectrum }
  - { name: RISC-V, program: ../../games/kernels/strlen/strlen-riscv.s, machine: riscv }

input:
  memory:
    text: { string: The quick brown fox jumps over the lazy dog }
result:
  memory:
    result: { half: 43 }
marks:
  next character: next
  done: done
