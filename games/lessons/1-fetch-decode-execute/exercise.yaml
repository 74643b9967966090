version: 1
machine: dcpu16
program: start.dasm16
options: { version: "1.7" }
scenarios:
  - name: n = ${n} gives ${sum}
    cases: [{ n: 4, sum: 10 }, { n: 100, sum: 5050 }, { n: 0, sum: 0 }]
    steps:
      - set: { memory: { n: "${n}" } }
      - run: { until: { status: halted }, ms: 200 }
      - expect: { registers: { a: "${sum}" } }
