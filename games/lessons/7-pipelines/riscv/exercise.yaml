version: 1
machine: riscv
program: start.s
scenarios:
  - name: still gives the sum and the difference
    steps:
      - set: { memory: { a: { word: [40, 13, 6] } } }
      - run: { until: { status: exited }, cycles: 1000 }
      - expect: { memory: { sum: { word: [53, 34] } } }
  - name: finishes in 12 cycles with no stall
    steps:
      - run: { until: { status: exited }, cycles: 1000 }
      - expect: { pipeline: { stalls: 0, cycles: { max: 12 } } }
