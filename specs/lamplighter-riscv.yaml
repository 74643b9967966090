# yaml-language-server: $schema=schema.json
version: 1
extends: lamplighter.yaml
title: Lamplighter in C, on RISC-V
description: Have all the lamps burning at once, and keep away from the ghosts.
machine: riscv
program: ../games/c/lamplighter-riscv-O0.elf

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
