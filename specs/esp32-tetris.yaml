# yaml-language-server: $schema=schema.json
version: 1
title: ESP32 Tetris
description: JarutEx's design for an ESP32 with an ST7735 panel, in Python. Every pixel goes over the SPI bus.
machine: micropython
program: ../games/esp32-tetris/main.py

original:
  credit: JarutEx's Simple Tetris Ep.2
  address: https://raw.githubusercontent.com/roflolmao/JarutEx/HEAD/Simple%20Tetris%20Ep.2/tetrisep2.py
  sha256: 47f5e5f2e0a87b75835e7b29ef38945627c80d82bddb35888d399a40bcc22720

# The published game reads its buttons every 100 ms, and misses a shorter tap.
controls:
  left: { key: left, hold: 100 }
  right: { key: right, hold: 100 }
  down: { key: down, hold: 40 }
  rotate: { key: a, hold: 100 }
  drop: { key: up, hold: 40 }
  pause: { key: m2, hold: 40 }

# A cell of the screen is a pixel, and its number the RGB565 colour. The well is the left 80 x 128, and a square of it
# is the 6 x 6 pixels at (8 * column + 1, 8 * row + 1). At least the middle 16 of those have the piece's own colour.
legend:
  ":": 0x3186 # an empty square
  "#": { oneOf: [0xef48, 0xea08, 0xea1d, 0x421d, 0x4748, 0x475d, 0xef5d] } # I L J T S Z O
  "*": { oneOf: [0xef48, 0xea08, 0xea1d, 0x421d, 0x4748, 0x475d, 0xef5d, 0xc618] } # or the published game's settled grey
  O: 0xef5d

always:
  # Only the foot of the edge is checked, as the title is drawn higher up.
  - rule: no piece is drawn over the right edge of the well
    cells: { at: [79, 96], size: [1, 32], count: { "#": 0 } }
  # For our program, once a new piece and its numbers have been drawn. Asking Python is slow, so `cycles` picks some frames.
  - when:
      all:
        - cycles: { mask: 0x1c00000, equals: 0 }
        - cells: { at: [27, 3], step: [8, 8], size: [4, 1], count: { "#": { min: 1 } } }
        - evaluate:
            ? >-
              game.fits(game.x, game.y, game.turns) and int(screen.numbers[91, 111]) == game.lines
              and all(screen.cells[y][x] == game.piece for x, y in game.squares())
            : true
    all:
      - rule: no full row is left
        evaluate: { "any(all(row) for row in game.well)": false }
      - rule: each piece adds four squares, and each cleared row takes ten
        evaluate: { "(sum(cell > 0 for row in game.well for cell in row) + 10 * game.lines) % 4": 0 }
      - rule: the screen shows the well
        evaluate:
          { "all(a in (0, b) or b == UNKNOWN for rows in zip(game.well, screen.cells) for a, b in zip(*rows))": true }
      - rule: each row scores at least 100, and no piece is in the bag twice
        evaluate: { "game.score >= 100 * game.lines and len(set(game.bag)) == len(game.bag)": true }

sequences:
  start:
    - run:
        until:
          cells:
            - { at: [0, 112], size: [80, 8], count: { ":": { min: 216 } } }
            - { at: [0, 0], size: [80, 16], count: { "#": { min: 64 } } }
    # To half way between two of the published game's polls.
    - run: { ms: 50 }

  # Seed 66 deals J I L S O Z T. This leaves the bottom row one L short of full.
  fill the floor:
    - do: start
    - press: [left, left, left, drop, drop, right, right, right, right]

scenarios:
  - name: play begins with one piece lying flat at the top of an empty well
    tags: [rules]
    steps:
      - do: start
      - expect:
          cells:
            - { at: [0, 16], size: [80, 104], count: { "#": 0 } }
            - { at: [0, 16], size: [80, 96], count: { ":": 4320 } }
            - at: [71, 55]
              grid: |
                .........
                .........
                ..::::::.
                ..::::::.
                ..::::::.
                ..::::::.
                ..::::::.
                ..::::::.
                .........

  - name: right and left move the piece one square
    tags: [rules]
    steps:
      - do: start
      - remember: before
      - press: right
      - run: { ms: 100, until: { cells: { size: [80, 128], like: before, moved: [8, 0] } } }
      - press: left
      - run: { ms: 100, until: { cells: { size: [80, 128], like: before } } }

  - name: holding ${key} takes the piece to the wall, and no further
    tags: [rules]
    cases: [{ key: left, x: 0 }, { key: right, x: 72 }]
    steps:
      - do: start
      - press: { key: "${key}", hold: 1200 }
      - run:
          ms: 100
          until:
            cells:
              - { at: ["${x}", 0], size: [8, 128], count: { "#": { min: 16 } } }
              - { size: [80, 128], count: { "#": { oneOf: [64, 144] } } }

  - name: A stands the piece up
    tags: [rules]
    steps:
      - do: start
      - press: rotate
      - run:
          ms: 100
          until:
            any:
              - cells: { size: [80, 16], count: { O: { min: 64 } } }
              - cells:
                  - { at: [0, 0], size: [80, 8], count: { "#": { min: 16 } } }
                  - { at: [0, 16], size: [80, 8], count: { "#": { min: 16 } } }

  - name: four turns bring the piece back
    tags: [rules]
    steps:
      - do: start
      - remember: before
      - press: { key: rotate, times: 4 }
      - run:
          ms: 600
          until:
            any:
              - cells: { size: [80, 128], like: before, moved: [0, 0] }
              - cells: { size: [80, 128], like: before, moved: [0, 8] }

  - name: the piece falls a row a second
    tags: [rules]
    steps:
      - do: start
      - remember: top
      - run: { ms: 600 }
      - run: { ms: 100, until: { cells: { size: [80, 128], like: top } } }
      - run: { ms: 600, until: { cells: { size: [80, 128], like: top, moved: [0, 8] } } }
      - run: { ms: 800 }
      - run: { ms: 400, until: { cells: { size: [80, 128], like: top, moved: [0, 16] } } }

  - name: the piece settles on the floor, and another comes
    tags: [rules]
    steps:
      - do: start
      - run: { ms: 14000 }
      - expect: { cells: { size: [80, 16], count: { "#": 0 } } }
      - run:
          ms: 2500
          until:
            cells:
              - { size: [80, 16], count: { "#": { min: 64 } } }
              - { at: [0, 112], size: [80, 16], count: { "*": { min: 64 } } }

  - name: M1 blanks the screen and ends the program
    tags: [rules]
    steps:
      - do: start
      - press: m1
      - run: { ms: 3000, until: { status: exited } }
      - expect: { exitCode: 0, cells: { count: { ".": 20480 } } }

  - name: the splash is over within 1.2 seconds
    steps:
      - run: { ms: 1200 }
      - expect: { cells: { size: [80, 16], count: { "#": 64 } } }

  - name: the ${which} seven pieces are all different
    cases: [{ which: first, skip: 0 }, { which: second, skip: 7 }]
    steps:
      - do: start
      - expect:
          evaluate:
            "sorted(([game.piece, game.next] + [game.deal() for _ in range(12)])[${skip}:][:7])": "[1, 2, 3, 4, 5, 6, 7]"

  - name: the preview shows the piece that comes next
    seed: 66
    steps:
      - do: start
      - expect: { cells: { at: [84, 23], size: [73, 32], legend: { I: 0xef48 }, count: { I: 64, "#": 64 } } }
      - press: drop
      - expect:
          cells:
            - { size: [80, 8], legend: { I: 0xef48 }, count: { I: 64 } }
            - { at: [84, 23], size: [73, 32], legend: { L: 0xea08 }, count: { L: 64, "#": 64 } }

  - name: up drops the piece at once, for two points a row
    seed: 66
    steps:
      - do: start
      - press: drop
      - expect:
          evaluate: { game.row(14): ...J......, game.row(15): ...JJJ...., game.score: 28 }
          sounds: [speaker]

  - name: down hurries the piece, for a point a row
    steps:
      - do: start
      - press: { key: down, times: 3 }
      - expect: { evaluate: { game.y: 3, game.score: 3 } }
      - press: { key: down, hold: 500 }
      - expect: { evaluate: { "game.y >= 11": true } }

  - name: ${key} turns the J ${way}
    seed: 66
    cases:
      - { key: a, way: clockwise, squares: "[(4, 0), (4, 1), (4, 2), (5, 0)]" }
      - { key: b, way: the other way, squares: "[(3, 2), (4, 0), (4, 1), (4, 2)]" }
    steps:
      - do: start
      - press: ${key}
      - expect: { evaluate: { sorted(game.squares()): "${squares}" } }

  - name: a piece that turns against the wall is nudged away from it
    seed: 66
    steps:
      - do: start
      - press: [rotate, left, left, left, left]
      - expect: { evaluate: { "[x for x, y in sorted(game.squares())]": "[0, 0, 0, 1]" } }
      - press: rotate
      - expect: { evaluate: { "[x for x, y in sorted(game.squares())]": "[0, 1, 2, 2]" } }

  - name: pieces stack
    seed: 66
    steps:
      - do: start
      - press: [drop, drop]
      - expect: { evaluate: { game.row(13): ...IIII..., game.row(14): ...J......, game.row(15): ...JJJ.... } }

  - name: settled squares stop a move to the side
    seed: 66
    steps:
      - do: start
      - press: [left, left, left, drop]
      - press: { key: down, times: 15 }
      - press: left
      - expect:
          { evaluate: { game.row(15): JJJ......., sorted(game.squares()): "[(3, 15), (4, 15), (5, 15), (6, 15)]" } }

  - name: a full row goes, what was above it comes down, and it scores 100
    seed: 66
    steps:
      - do: fill the floor
      - expect: { evaluate: { game.row(15): JJJIIII..., game.score: 58, game.lines: 0 } }
      - press: drop
      - run: { ms: 400 }
      - expect:
          evaluate: { game.row(14): .........., game.row(15): J........L, game.score: 186, game.lines: 1 }
          cells: { at: [0, 120], size: [80, 8], count: { "#": 32 } }

  # An expression runs on a copy of the machine, so it may change the game.
  - name: ${rows} rows after ${lines} lines score ${points}
    cases:
      - { rows: 2, lines: 0, points: 300 }
      - { rows: 3, lines: 9, points: 500 }
      - { rows: 4, lines: 10, points: 1600 }
    steps:
      - do: start
      - expect:
          evaluate:
            "setattr(game, 'lines', ${lines}) or game.clear(range(${rows})) or game.score": ${points}

  - name: after ${lines} lines a row takes ${ms} ms
    cases: [{ lines: 9, ms: 1000 }, { lines: 10, ms: 800 }, { lines: 20, ms: 640 }, { lines: 500, ms: 60 }]
    steps:
      - do: start
      - expect: { evaluate: { "setattr(game, 'lines', ${lines}) or game.fall_ms()": "${ms}" } }

  - name: M2 pauses, and goes on where it left off
    steps:
      - do: start
      - run: { ms: 100 }
      - remember: before
      - press: pause
      - run: { ms: 3000 }
      - press: left
      - expect: { not: { picture: { like: before } } }
      - press: pause
      - run: { ms: 200, until: { picture: { like: before } } }

  - name: the game ends when a piece has no room, and A starts another
    steps:
      - do: start
      - press: { key: drop, times: 12 }
      - run: { ms: 1000 }
      - expect:
          evaluate: { game.over: true }
          cells: { size: [80, 40], count: { "#": 0 } }
      - remember: over
      - press: [left, drop]
      - run: { ms: 2000 }
      - expect: { picture: { like: over } }
      - press: rotate
      - do: start
      - expect: { evaluate: { game.over: false, game.score: 0, game.row(15): .......... } }

  - name: looks right at the title, and with a score
    steps:
      - run: { ms: 600 }
      - expect: { picture: pictures/esp32-tetris-title.png }
      - do: start
      - press: [left, left, left, drop, drop, pause]
      - run: { ms: 200 }
      - expect: { picture: pictures/esp32-tetris-paused.png }

  - name: a turn and a landing each have a note, which soon ends
    steps:
      - do: start
      - hold: rotate
      - run: { until: { evaluate: { "speaker.pwm.freq() == 880 and speaker.pwm.duty() > 0": true } }, ms: 200 }
      - hold: drop
      - run: { until: { evaluate: { "speaker.pwm.freq() == 147 and speaker.pwm.duty() > 0": true } }, ms: 200 }
      - run: { ms: 100 }
      - expect: { evaluate: { speaker.pwm.duty(): 0 } }

  - name: a lost game plays its tune to the last note, and shows a banner
    steps:
      - do: start
      - press: { key: drop, times: 12 }
      - run: { ms: 1500 }
      - expect:
          evaluate: { speaker.pwm.freq(): 196, speaker.pwm.duty(): 0 }
          cells: { at: [0, 40], size: [80, 40], count: { "#": { min: 100 } } }
