# yaml-language-server: $schema=schema.json
#
# Marks games/mips-scores-lab/handout.md out of 100. Students get a copy without the model and the hidden scenarios:
#
#   retrobench students-copy mips-scores-lab --starter games/mips-scores-lab/skeleton.s
#
# - Each scenario has a part that an empty task fails.
# - `mean` gets a stand-in for `total`, so that one mistake costs the points of one task.
# - Only one scenario of each task looks at the calling convention and runs the checks.
version: 1
title: Class scores lab
description: Five MIPS procedures and a console program, marked out of 100.
machine: mips
program: ../games/mips-scores-lab/model.s

sequences:
  # The stand-in is right only for the whole array.
  mean:
    - stub: { label: total, returns: 0, when: [{ args: ["?", "${scores.length}"], returns: "${sum}" }] }
    - call:
        label: mean
        args: [{ word: "${scores}", unchanged: true }, "${scores.length}"]
        returns: { float: "${mean}", within: 0.0001 }
        convention: "${convention}"
        ms: 20

  run main:
    - run: { until: { status: exited }, ms: 100 }

scenarios:
  - name: shouts "${text}"
    task: &shout Task 1 (shout)
    points: 6
    cases:
      - { text: hello, loud: HELLO, changed: 5 }
      - { text: Top 10!, loud: TOP 10!, changed: 2 }
      - { text: "`az{", loud: "`AZ{", changed: 2 }
    steps:
      - call:
          {
            label: shout,
            args: [{ string: "${text}", after: "${loud}" }],
            returns: "${changed}",
            convention: false,
            ms: 20,
          }

  - name: shout follows the rules
    task: *shout
    points: 4
    checks: all
    steps:
      - call: { label: shout, args: [{ string: ok, after: OK }], ms: 20 }
      - expect: { calls: { equals: [] } }

  - name: shouts random texts
    task: *shout
    points: 5
    hidden: true
    random:
      values:
        text: { characters: "amzAMZ 09@[`{~", length: { max: 24 } }
    steps:
      - call:
          {
            label: shout,
            args: [{ string: "${text}", after: "${model}" }],
            returns: "${model}",
            convention: false,
            ms: 20,
          }

  - name: adds up random arrays
    task: &total Task 2 (total)
    points: 10
    random:
      values:
        scores: { list: { min: -1000, max: 1000 }, length: { max: 12 } }
    steps:
      - call:
          label: total
          args: [{ word: "${scores}", unchanged: true }, "${scores.length}"]
          returns: "${model}"
          convention: false
          ms: 20

  - name: total is recursive
    task: *total
    points: 6
    steps:
      - call: { label: total, args: [{ word: 3, count: 16 }, 16], convention: false, ms: 20 }
      # A solution that halves the array goes less deep than one that takes a word at a time.
      - expect: { ran: { recurses: true, depth: 4 } }

  - name: total follows the rules
    task: *total
    points: 4
    checks: all
    steps:
      - call: { label: total, args: [{ word: [4, 5, 0] }, 3], returns: 9, ms: 20 }
      - expect: { calls: { equals: [] } }

  - name: the mean of ${scores} is ${mean}
    task: &mean Task 3 (mean)
    points: 9
    cases:
      - { scores: [3], sum: 3, mean: 3.0 }
      - { scores: [1, 2], sum: 3, mean: 1.5 }
      - { scores: [-4, 0, 1, 2], sum: -1, mean: -0.25 }
    steps:
      - do: { sequence: mean, with: { convention: false } }

  - name: mean calls total
    task: *mean
    points: 3
    steps:
      - do: { sequence: mean, with: { scores: [2, 4], sum: 6, mean: 3.0, convention: false } }
      - expect: { ran: { calls: total } }

  - name: mean follows the rules
    task: *mean
    points: 3
    checks: all
    steps:
      - do: { sequence: mean, with: { scores: [2, 4], sum: 6, mean: 3.0, convention: true } }
      - expect: { calls: { equals: [] } }

  - name: sorts ${scores}
    task: &sort Task 4 (sort)
    points: 6
    cases:
      - { scores: [2, 1], sorted: [1, 2] }
      - { scores: [70, 95, 60, 70, 5], sorted: [5, 60, 70, 70, 95] }
    steps:
      - call:
          {
            label: sort,
            args: [{ word: "${scores}", after: "${sorted}" }, "${scores.length}"],
            convention: false,
            ms: 50,
          }

  - name: sort follows the rules
    task: *sort
    points: 4
    checks: all
    steps:
      - call: { label: sort, args: [{ word: [3, 1, 2], after: [1, 2, 3] }, 3], ms: 50 }
      - expect: { calls: { equals: [] } }

  - name: sorts random arrays
    task: *sort
    points: 10
    hidden: true
    visibility: after_due_date
    random:
      count: 30
      values:
        scores: { list: { min: -50, max: 100 }, length: { max: 20 } }
    steps:
      - call:
          {
            label: sort,
            args: [{ word: "${scores}", after: "${model}" }, "${scores.length}"],
            convention: false,
            ms: 50,
          }

  - name: counts the exam six times
    task: &points Task 5 (points)
    points: 5
    random:
      count: 10
      values: { quiz: { min: 0, max: 10 }, exam: { min: 0, max: 10 } }
    steps:
      - call:
          {
            label: points,
            args: ["${quiz}", 2, 4, 8, "${exam}"],
            returns: "${quiz} + 14 + 6 * ${exam}",
            convention: false,
            ms: 20,
          }

  - name: points does not multiply or divide
    task: *points
    points: 3
    steps:
      - call: { label: points, args: [1, 2, 3, 4, 5], returns: 40, convention: false, ms: 20 }
      - expect: { ran: { never: [mul, mult, multu, madd, maddu, msub, msubu, div, divu, mul.s, mul.d, div.s, div.d] } }

  - name: points follows the rules
    task: *points
    points: 2
    checks: all
    steps:
      - call: { label: points, args: [1, 2, 3, 4, 5], returns: 40, ms: 20 }
      - expect: { calls: { equals: [] } }

  - name: reports on ${scores}
    task: &main Task 6 (main)
    points: 10
    cases:
      - { scores: [70, 95, 60], sorted: [60, 70, 95], mean: 75.0 }
      - { scores: [2, 1], sorted: [1, 2], mean: 1.5 }
    stdin: "${scores.length}\n${scores.lines}"
    steps:
      - do: run main
      - expect:
          console: { equals: "Sorted: ${sorted.spaced}\nMean: ${mean}", ignore: [spacing, case, prompts] }

  - name: main calls sort and mean, and exits
    task: *main
    points: 5
    stdin: "1\n7\n"
    steps:
      - do: run main
      - expect: { ran: { calls: [sort, mean], syscalls: 10 } }

  - name: reports on random scores
    task: *main
    points: 5
    hidden: true
    random:
      count: 10
      values:
        scores: { list: { min: 0, max: 100 }, length: { min: 1, max: 20 } }
    stdin: "${scores.length}\n${scores.lines}"
    steps:
      - do: run main
      - expect: { console: { equals: "${model}", ignore: [spacing, case, prompts] } }
