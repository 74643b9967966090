# yaml-language-server: $schema=schema.json
version: 1
title: Pico Bricks
description: A bat and a ball for a Raspberry Pi Pico with an OLED, in Python. Its wiring is worked out as it runs.
machine: micropython
program: ../games/pico-bricks/main.py

controls:
  left: { key: left, hold: 70 }
  right: { key: right, hold: 70 }
  start: { key: a, hold: 70, label: serve }

legend:
  "#": 0xffff

always:
  - rule: the line under the score is whole, and nothing is drawn just above it
    when: { cells: { at: [0, 61], step: [16, 8], count: { "#": { min: 1 } } } }
    cells: { at: [1, 8], step: [14, 1], grid: "..........\n##########" }
  # Asking Python is slow, so `cycles` picks some frames. A frame may end in the middle of a step.
  - when:
      all: [cycles: { mask: 0x1c00000, equals: 0 }, evaluate: { "hasattr(game, 'y')": true }]
    all:
      - rule: the bat and the ball stay on the screen
        evaluate: { "-3 <= game.bat <= 109 and 0 <= game.x <= 126 and 10 <= game.y < 67": true }
      - rule: each point is a brick, and there are three lives at most
        evaluate: { "(game.score + len(game.bricks)) % 24 in (0, 23) and 0 <= game.lives <= 3": true }

setup:
  - run: { ms: 500 }

scenarios:
  - name: the ball waits on the bat, under a whole wall
    steps:
      - expect:
          evaluate: { len(game.bricks): 24, game.serving: "True" }
          cells:
            - { at: [53, 61], size: [22, 2], count: { "#": 44 } }

  - name: the bat stops at the side
    steps:
      - press: [left, left, left, left, left, left, left, left, left, left, left, left]
      - expect:
          evaluate: { game.bat: 0 }
          cells:
            - { at: [0, 61], size: [22, 2], count: { "#": 44 } }

  - name: a serve breaks a brick, and a miss costs a life
    steps:
      - press: start
      - run: { ms: 1200 }
      - expect: { evaluate: { game.score: 1, len(game.bricks): 23 } }
      - run: { ms: 1500 }
      - expect: { evaluate: { game.lives: 2, game.serving: "True" } }
