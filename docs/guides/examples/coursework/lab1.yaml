# Test your program with: retrobench test THIS_FILE --program YOUR_FILE

version: 1
title: Largest number
machine: mips
source: |
  # $v0 becomes the largest of the $a1 words at $a0. There is at least one word.
  largest:
          # Write your code here.
          jr    $ra
scenarios:
  - name: finds ${answer} among ${numbers}
    task: Examples
    points: 6
    checks: all
    cases:
      - numbers:
          - 3
          - 9
          - 4
        answer: 9
      - numbers:
          - 1
          - 2
          - 8
        answer: 8
      - numbers:
          - -5
          - -2
          - -7
        answer: -2
    steps:
      - call:
          label: largest
          args: [{ word: "${numbers}" }, 3]
          returns: ${answer}
