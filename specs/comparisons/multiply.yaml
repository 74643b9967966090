version: 1
title: Multiply
description: >-
  Multiply two 16-bit numbers into 32 bits. Three of the CPUs have an instruction for it; the Z80 shifts and adds
  sixteen times.
caveat: >-
  A real MIPS takes several cycles to multiply. The Z80's time depends on how many bits of the first number are set.

contenders:
  - { name: DCPU-16, program: ../../games/kernels/multiply/multiply.dasm16, options: { version: "1.7" } }
  - { name: MIPS, program: ../../games/kernels/multiply/multiply.s }
  - { name: Z80, program: ../../games/kernels/multiply/multiply.asm, machine: spectrum }
  - { name: RISC-V, program: ../../games/kernels/multiply/multiply-riscv.s, machine: riscv }

input:
  memory:
    first: { half: 51966 }
    second: { half: 48879 }
result:
  memory:
    product: { half: [0x0722, 0x9766] } # 2,540,046,114, low half first
marks:
  multiply: times
  done: done
