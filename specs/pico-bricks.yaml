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
      all: [cycles: { mask: 0x3c00000, equals: 0 }, evaluate: { "hasattr(game, 'y')": true }]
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

  - name: looks right before the first serve
    steps:
      - press: right
      - run: { ms: 100 }
      - expect: { picture: pictures/pico-bricks-serving.png, evaluate: { led.value(): 1 } }

  - name: a brick that breaks makes a high beep
    steps:
      - press: start
      - run: { ms: 1200 }
      - expect: { evaluate: { buzzer.freq(): 880, game.score: 1, led.value(): 0 } }

  - name: the last brick brings a new wall and a faster ball
    steps:
      - press: start
      - expect:
          evaluate:
            "game.bricks.clear() or game.move_ball() or (len(game.bricks), round(game.speed * 10), game.serving)": "(24, 15, True)"

  - name: the ball ${what}
    cases:
      - { what: comes back from the left side, x: 0, y: 45, dx: -1, dy: 1, then: "[1, 46, 1, 1]" }
      - { what: reaches the left side, x: 1, y: 45, dx: -1, dy: 1, then: "[0, 46, -1, 1]" }
      - { what: comes back from the right side, x: 126, y: 45, dx: 1, dy: 1, then: "[125, 46, -1, 1]" }
      - { what: comes back from the top, x: 60, y: 10, dx: 1, dy: -1, then: "[61, 11, 1, 1]" }
      - { what: leaves the end of the bat at a slant, x: 68, y: 58, dx: 1, dy: 1, then: "[69, 59, 1, -1]" }
      - { what: passes beside the bat, x: 74, y: 58, dx: 1, dy: 1, then: "[75, 59, 1, 1]" }
    steps:
      - expect:
          evaluate:
            ? >-
              exec("game.x, game.y, game.dx, game.dy = ${x}, ${y}, ${dx}, ${dy}") or game.move_ball()
              or [round(each) for each in (game.x, game.y, game.dx, game.dy)]
            : "${then}"

  - name: three misses end the game, and A starts another
    steps:
      - repeat:
          cases: [{ lives: 2 }, { lives: 1 }, { lives: 0 }]
          steps:
            - press: start
            - run: { until: { evaluate: { game.lives: "${lives}" } }, ms: 20000 }
            - run: { ms: 100 }
      - press: start
      - run: { ms: 200 }
      - expect: { evaluate: { game.lives: 3, game.score: 0, len(game.bricks): 24 } }

  - name: ${what} beeps until the next frame
    cases: [{ what: the bat, x: 60, y: 58, hertz: 440 }, { what: a miss, x: 5, y: 63, hertz: 110 }]
    steps:
      - press: start
      - expect:
          evaluate:
            ? >-
              exec("game.x, game.y, game.dx, game.dy = ${x}, ${y}, 0, 1") or game.move_ball()
              or buzzer.duty_u16() and buzzer.freq()
            : "${hertz}"

  - name: the buzzer is silent between beeps
    steps:
      - press: start
      - run: { ms: 1200 }
      - expect: { sounds: [speaker], evaluate: { buzzer.duty_u16(): 0 } }

  - name: a lost game stays until A is pressed
    steps:
      - repeat: { times: 3, steps: [press: start, run: { until: { evaluate: { game.serving: true } }, ms: 20000 }] }
      - run: { ms: 1000 }
      - expect: { evaluate: { game.lives: 0 } }
