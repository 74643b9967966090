# yaml-language-server: $schema=schema.json
version: 1
title: Lamplighter in C
description: >-
  Have all the lamps burning at once, and keep away from the ghosts. This is the build for MIPS. The specs
  lamplighter-riscv and lamplighter-z80 have the same C on the other CPUs.
machine: mips
program: ../games/c/lamplighter-mips-O0.elf

controls:
  left: { key: a, hold: 60 }
  right: { key: d, hold: 60 }
  up: { key: w, hold: 60 }
  down: { key: s, hold: 60 }
  pause: { key: p, hold: 60 }
  start: { key: enter, hold: 60, label: new game }

# A square is 16 * row + column. In `town`, 0 is street, 4 a lamp and 5 the grave. In `light`, 1 is dim and 2 is lit.
# The states are 0 ready, 1 playing, 2 paused, 3 caught, 4 dawn and 5 over.
legend: { H: 1, T: 2, W: 3, L: 4, G: 5, y: 0xe0ad45, r: 0xb8433a }

always:
  - rule: the counts are in range
    that: ["byte[lives] <= 3", "byte[state] <= 5", "byte[lamps_lit] <= 6", "byte[ghost_count] <= 4"]
  - rule: the walker is never in a house, a tree or the water
    when: { memory: { state: 1 } }
    that: "byte[town + byte[walker]] == 0 || byte[town + byte[walker]] >= 4"
  - rule: no ghost is in the light
    when: { memory: { state: 1 } }
    that: "byte[light + byte[ghosts]] + byte[light + byte[ghosts + 3]] == 0"
  - rule: nothing is drawn under the picture
    that: "[framebuffer + 192 * 1024] == 0"

# The Z80 at -O0 needs over a second to draw the town.
setup:
  - run: { ms: 2000 }
  - run: { until: wait_frames }

# The rules of the game are sequences, so that the specs of all three CPUs can run them.
sequences:
  turns:
    - repeat: { times: "${count}", steps: [run: { until: wait_frames }] }
  # One turn with a key, and then more without.
  go:
    - hold: "${key}"
    - run: { until: wait_frames }
    - release: "${key}"
    - do: { sequence: turns, with: { count: "${more}" } }
  no ghosts:
    - set: { memory: { ghost_count: 0 } }
  to the first lamp:
    - do: { sequence: go, with: { key: right, more: 3 } }
    - do: { sequence: go, with: { key: down, more: 0 } }
  # It has only one way to go from there, so chance plays no part.
  meet a ghost:
    - set: { memory: { ghosts: [19, -1, 0] } }
    - do: { sequence: go, with: { key: right, more: 1 } }

  waits in a dark town until a key is pressed:
    - do: { sequence: turns, with: { count: 5 } }
    - expect:
        memory:
          state: 0
          walker: 17
          lives: 3
          night: 1
          ghosts: [142]
          light: { byte: 0, count: 160 }
          town:
            grid: |
              HHHHHTTHHTTHHHHH
              H......HH......H
              H.HHLH....HLHH.H
              H.HH.H.WW.H.HH.H
  walks on until a house is in the way:
    - do: { sequence: go, with: { key: right, more: 2 } }
    - expect: { memory: { state: 1, walker: 19 } }
    - do: { sequence: turns, with: { count: 6 } }
    - expect: { memory: { walker: 22, heading: 0 } }
  takes an early turn at the next corner:
    - do: { sequence: go, with: { key: right, more: 1 } }
    - do: { sequence: go, with: { key: down, more: 2 } }
    - expect: { memory: { walker: 36 } }
  a lamp lights nine squares and scores 10:
    - do: to the first lamp
    - expect:
        memory: { lamps_lit: 1, lamps: [36, 100], score: { half: 10 } }
    - expect:
        memory:
          light:
            stride: 16
            grid: |
              .......
              ...222.
              ...222.
              ...222.
              .......
  a lamp grows dim, and then goes out:
    - do: no ghosts
    - do: to the first lamp
    - set: { memory: { lamps + 1: 22 } }
    - do: { sequence: turns, with: { count: 1 } }
    - expect: { memory: { light + 36: 2 } }
    - do: { sequence: turns, with: { count: 1 } }
    - expect: { memory: { light + 35: [1, 1, 1, 0] } }
    - do: { sequence: turns, with: { count: 19 } }
    - expect: { memory: { light + 36: 1 } }
    - do: { sequence: turns, with: { count: 1 } }
    - expect: { memory: { light + 35: [0, 0, 0], lamps: [36, 0] } }
  light sends a ghost back to its grave, for 25 points:
    - do: { sequence: go, with: { key: right, more: 3 } }
    - set: { memory: { ghosts: [52, 0, 0] } }
    - do: { sequence: go, with: { key: down, more: 0 } }
    - expect: { memory: { ghosts: [142, 0, { min: 15 }], score: { half: 35 }, lives: 3 } }
  a ghost takes a life, and the night starts again:
    - do: meet a ghost
    - expect: { memory: { state: 3, lives: 2 } }
    - do: { sequence: turns, with: { count: 10 } }
    - expect: { memory: { state: 0, walker: 17, night: 1, ghosts: [142] } }
  the last life ends the game, and Enter starts another:
    - set: { memory: { lives: 1, score: { half: 70 } } }
    - do: meet a ghost
    - do: { sequence: go, with: { key: left, more: 12 } }
    - expect: { memory: { state: 5, lives: 0, best: { half: 70 } } }
    - do: { sequence: go, with: { key: start, more: 0 } }
    - expect: { memory: { state: 0, lives: 3, score: { half: 0 }, best: { half: 70 } } }
  the last lamp brings the next night:
    - set: { memory: { lamps: [36, 0, 43, 50, 116, 50, 123, 50], lamps_lit: 3 } }
    - do: to the first lamp
    - expect: { memory: { state: 4, score: { half: 110 } } }
    - do: { sequence: turns, with: { count: 10 } }
    - expect: { memory: { state: 0, night: 2, lamp_count: 5, lamps_lit: 0, ghost_count: 3 } }
  nothing moves in a pause:
    - do: { sequence: go, with: { key: right, more: 1 } }
    - do: { sequence: go, with: { key: pause, more: 6 } }
    - expect: { memory: { state: 2, walker: 18, turns: 1 } }
    - do: { sequence: go, with: { key: pause, more: 1 } }
    - expect: { memory: { state: 1, walker: 19 } }
  a short tap is enough, and a turn takes 160 ms:
    - run: { ms: 200 }
    - press: right
    - run: { until: { memory: { turns: 1 } } }
    - run: { ms: 1680 }
    - expect: { memory: { turns: 11 } }

  # The street to the upper left of the first lamp, whose square begins at the dot (48, 32).
  a lit street is yellow, with red stones:
    - do: to the first lamp
    - expect: { cells: { at: [48, 33], grid: "yyyyyy\nyyrrry\nyyyyyy" } }

scenarios:
  - name: ${rule}
    tags: [rules]
    cases:
      - rule: waits in a dark town until a key is pressed
      - rule: walks on until a house is in the way
      - rule: takes an early turn at the next corner
      - rule: a lamp lights nine squares and scores 10
      - rule: a lamp grows dim, and then goes out
      - rule: light sends a ghost back to its grave, for 25 points
      - rule: a ghost takes a life, and the night starts again
      - rule: the last life ends the game, and Enter starts another
      - rule: the last lamp brings the next night
      - rule: nothing moves in a pause
      - rule: a short tap is enough, and a turn takes 160 ms
    steps:
      - do: ${rule}

  - name: a lit street is yellow, with red stones
    steps:
      - do: a lit street is yellow, with red stones
