version: 1
machine: spectrum
program: start.z80
scenarios:
  - name: ${a} + ${b} gives ${sum}
    cases:
      - { a: 20, b: 30, sum: 50 }
      - { a: 100, b: 100, sum: 200 }
      - { a: 200, b: 100, sum: 255 }
      - { a: 255, b: 1, sum: 255 }
    steps:
      - call: { label: heal, registers: { a: "${a}", b: "${b}" }, convention: false, keeps: [sp], cycles: 1000 }
      - expect: { registers: { a: "${sum}" } }
