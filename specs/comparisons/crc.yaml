version: 1
title: CRC-16
description: >-
  A 16-bit checksum of a string, one bit at a time. Each CPU has its own way to catch the bit that a shift pushes out.
caveat: >-
  A program in a hurry would use a table of 256 entries, and trade size for speed on every CPU.

contenders:
  - { name: DCPU-16, program: ../../games/kernels/crc/crc.dasm16, options: { version: "1.7" } }
  - { name: MIPS, program: ../../games/kernels/crc/crc.s }
  - { name: Z80, program: ../../games/kernels/crc/crc.asm, machine: spectrum }
  - { name: RISC-V, program: ../../games/kernels/crc/crc-riscv.s, machine: riscv }

input:
  memory:
    text: { string: The quick brown fox jumps over the lazy dog }
result:
  memory:
    result: { half: 0x8fdd }
marks:
  next character: mix
  done: done
