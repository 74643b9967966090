version: 1
title: Crates
machine: dcpu16
program: start.dasm16
options: { version: "1.1" }
controls: { left: left, right: right, up: up, down: down }
legend: { W: 0x1100, C: 0xee00, Y: 0xaa00 }

always:
  - rule: there are three crates
    when: { that: "pc >= wait && pc < move" }
    cells: { step: [2, 1], count: { C: 3 } }

scenarios:
  - name: you walk, and stop at a wall
    steps:
      - press: [up, up, left, left]
      - run: { ms: 100 }
      - expect: { cells: { step: [2, 1], grid: "WWW\nWY.\nW..", count: { Y: 1 } } }
  - name: you push a crate, but not into a wall
    steps:
      - press: { key: right, times: 8 }
      - run: { ms: 100 }
      - expect: { cells: { at: [14, 2], step: [2, 1], grid: .YCW } }
  - name: the rule holds in a longer play
    steps:
      - press: [right, right, right, right, up, right, down, down, down, down, down]
      - run: { ms: 100 }
      - expect: { cells: { at: [14, 3], step: [2, 1], grid: ".\nY\nC\nC\n." } }
