version: 1
machine: riscv
program: start.s
scenarios:
  - name: ${a}² + ${b}² = ${sum}
    cases: [{ a: 3, b: 4, sum: 25 }, { a: 12, b: 5, sum: 169 }]
    steps:
      - call:
          label: sum_squares
          args: ["${a}", "${b}"]
          registers: { s0: 101, s1: 102, s2: 103 }
          returns: "${sum}"
          cycles: 1000
  - name: calls square for both numbers
    steps:
      - stub: { label: square, when: [{ args: [3], returns: 100 }, { args: [4], returns: 20 }] }
      - call: { label: sum_squares, args: [3, 4], returns: 120, cycles: 1000 }
