# yaml-language-server: $schema=schema.json
version: 1
extends: lamplighter.yaml
title: Lamplighter in C, on the Z80
description: Have all the lamps burning at once, and keep away from the ghosts.
machine: spectrum
program: ../games/c/lamplighter-z80-O0.ihx

# Attributes: blue and bright blue on black, red on yellow, bright red and bright yellow on black, and a burning lamp.
legend: { b: 0x01, B: 0x41, s: 0x32, R: 0x42, Y: 0x46, O: 0x70 }

always:
  - rule: the counts are in range
    that: ["byte[lives] <= 3", "byte[state] <= 5", "byte[lamps_lit] <= 6", "byte[ghost_count] <= 4"]
  - rule: the walker is never in a house, a tree or the water
    when: { memory: { state: 1 } }
    that: "byte[town + byte[walker]] == 0 || byte[town + byte[walker]] >= 4"
  - rule: no ghost is in the light
    when: { memory: { state: 1 } }
    that: "byte[light + byte[ghosts]] + byte[light + byte[ghosts + 3]] == 0"
  - rule: the ROM's interrupt keeps its register
    registers: { iy: 0x5c3a }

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

  - name: a lamp colours the street and the houses around it
    steps:
      - do: to the first lamp
      - do: { sequence: turns, with: { count: 2 } }
      - expect:
          cells:
            at: [4, 4]
            grid: |
              bbssssssbb
              bbssssssbb
              BBRROORRbb
              bbYYOOYYbb
