version: 1
machine: dcpu16
program: start.dasm16
options: { version: "1.7" }
scenarios:
  - name: draws in column ${column} of row ${row}
    cases: [{ column: 5, row: 0 }, { column: 6, row: 2 }, { column: 31, row: 11 }]
    steps:
      - call: { label: plot, args: ["${column}", "${row}", 0xf041], convention: false, keeps: [i, sp] }
      - expect: { text: { at: ["${column}", "${row}"], equals: A }, cells: { count: { "#": 1 } } }
  - name: ignores column ${column} of row ${row}
    cases: [{ column: 32, row: 0 }, { column: 0, row: 12 }]
    steps:
      - call: { label: plot, args: ["${column}", "${row}", 0xf041], convention: false, keeps: [i, sp] }
      - expect: { cells: { count: { "#": 0 } }, memory: { 0x8180: 0 } }
