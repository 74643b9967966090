version: 1
machine: mips
program: start.s
scenarios:
  - name: adds up a bill of 4 items
    steps:
      - call: { label: dot, args: [half: [30, 5, 12, 100], half: [2, 10, 1, 3], 4], returns: 422 }
  - name: gives 0 for no items
    steps:
      - call: { label: dot, args: [half: [7], half: [7], 0], returns: 0 }
  - name: keeps only the low 16 bits
    steps:
      - call: { label: dot, args: [half: [300, 1], half: [300, 5], 2], returns: 24469 }
  - name: adds up 16 items in at most 150 instructions
    steps:
      - call: { label: dot, args: [{ half: [1, 2], count: 8 }, { half: [3, 5], count: 8 }, 16], returns: 104 }
      - expect: { instructions: { max: 150 } }
