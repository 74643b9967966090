version: 1
machine: riscv
program: start.s
options: { selfModifying: true }
scenarios:
  - name: ${a} - ${b} = ${difference}
    cases: [{ a: 9, b: 4, difference: 5 }, { a: 3, b: 10, difference: -7 }]
    steps:
      - call: { label: subtract, args: ["${a}", "${b}"], returns: "${difference}", cycles: 100 }
