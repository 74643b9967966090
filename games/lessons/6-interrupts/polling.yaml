version: 1
machine: dcpu16
program: polling.dasm16
controls:
  start: { key: k, label: types a k }
