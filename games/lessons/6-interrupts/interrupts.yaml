version: 1
machine: dcpu16
program: interrupts.dasm16
controls:
  start: { key: k, label: types a k }
