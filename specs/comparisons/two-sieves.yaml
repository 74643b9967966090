version: 1
title: Two sieves
description: >-
  Two versions of the sieve on one CPU. One crosses out multiples from twice each prime, and the other from its
  square.
caveat: >-
  The second version adds a multiplication, which counts as one cycle here and takes several on a real MIPS.

contenders:
  - { name: From 2p, program: ../../games/kernels/sieve/sieve.s }
  - { name: From p × p, program: ../../games/kernels/sieve/sieve-from-square.s }

input:
  memory:
    limit: { half: 1000 }
result:
  memory:
    result: { half: 168 }
marks:
  found a prime: prime
  done: done
