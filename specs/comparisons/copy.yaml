version: 1
title: Block copy
description: >-
  Copy 256 bytes. The width of the data path decides it: MIPS moves four bytes at a time, the DCPU-16 two, and the Z80
  one.
caveat: >-
  None of the loops is unrolled. Each repeat of the Z80's LDIR counts as an instruction.

contenders:
  - { name: DCPU-16, program: ../../games/kernels/copy/copy.dasm16, options: { version: "1.7" } }
  - { name: MIPS, program: ../../games/kernels/copy/copy.s }
  - { name: Z80, program: ../../games/kernels/copy/copy.asm, machine: spectrum }
  - { name: RISC-V, program: ../../games/kernels/copy/copy-riscv.s, machine: riscv }

input:
  memory:
    count: { half: 128 }
    source: { half: [0x0102, 0xa55a, 0xffff, 0x8000, 0x1234, 0x00ff, 0x7e81, 0xc0de], count: 16 }
result:
  memory:
    target: { half: [0x0102, 0xa55a, 0xffff, 0x8000, 0x1234, 0x00ff, 0x7e81, 0xc0de], count: 16 }
marks:
  copy: copy
  done: done
