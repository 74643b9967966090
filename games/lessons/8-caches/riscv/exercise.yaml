version: 1
machine: riscv
program: start.s
scenarios:
  - name: still leaves the dot product in s0
    steps:
      - set: { memory: { x: { word: [1, 2], count: 16 }, y: { word: [5, 7], count: 16 } } }
      - run: { until: { status: exited }, cycles: 10000 }
      - expect: { registers: { s0: 304 } }
  - name: hits three times in four
    steps:
      - run: { until: { status: exited }, cycles: 10000 }
      - expect: { cache: { size: 128, block: 16, ways: 1, hitRate: { min: 0.75 }, misses: { max: 16 } } }
