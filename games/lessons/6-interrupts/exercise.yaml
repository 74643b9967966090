version: 1
machine: dcpu16
program: start.dasm16
options: { version: "1.7" }
scenarios:
  - name: shows 3 after 1.35 seconds
    steps:
      - run: { ms: 1350 }
      - expect: { text: { at: [0, 5], equals: "3" } }
  - name: paints its own row and no other
    steps:
      - run: { ms: 1350 }
      - expect:
          cells:
            - { size: [32, 1], count: { "#": 0 } }
            - { at: [0, 1], size: [32, 4], count: { "#": 32 } }
