version: 1
title: Sieve
description: >-
  Count the primes below 1,000 with the sieve of Eratosthenes. The Z80 pays for having no 16-bit compare.
caveat: >-
  The table starts as zeros, so clearing it is not counted. The Z80 also crosses out each prime itself, which saves it
  a jump.

contenders:
  - { name: DCPU-16, program: ../../games/kernels/sieve/sieve.dasm16, options: { version: "1.7" } }
  - { name: MIPS, program: ../../games/kernels/sieve/sieve.s }
  - { name: Z80, program: ../../games/kernels/sieve/sieve.asm, machine: spectrum }
  - { name: RISC-V, program: ../../games/kernels/sieve/sieve-riscv.s, machine: riscv }

input:
  memory:
    limit: { half: 1000 }
result:
  memory:
    result: { half: 168 }
marks:
  found a prime: prime
  done: done
