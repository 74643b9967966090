version: 1
machine: spectrum
program: start.z80
scenarios:
  - name: ages the top row and no other
    steps:
      - set: { memory: { 0x57ff: [7, 5, 0, 1, 200], 0x581f: [9, 9] } }
      - run: { until: { status: halted }, ms: 100 }
      - expect: { memory: { 0x57ff: [7, 4, 0, 0, 199, 0], 0x581f: [8, 9] } }
  - name: fits in 14 bytes
    steps:
      - expect: { size: { max: 14 } }
