version: 1
machine: spectrum
program: start.asm
options: { model: "128", start: direct }
scenarios:
  - name: adds the bytes of banks 4 and 6
    steps:
      - run: { until: { status: halted }, ms: 100 }
      - expect: { registers: { a: 42 } }
  - name: leaves bank 0 switched in
    steps:
      - run: { until: { status: halted }, ms: 100 }
      - expect: { memory: { 0xc000: [7] } }
