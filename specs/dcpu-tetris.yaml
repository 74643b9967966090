# yaml-language-server: $schema=schema.json
version: 1
title: DCPU-16 Tetris
description: deNULL's design for the DCPU-16 of 0x10c. The screen is the board, and the keyboard is the clock.
machine: dcpu16
# The version is left to detection, so that a port to spec 1.7 runs here too.
program: ../games/dcpu-tetris/tetris.dasm16

original:
  credit: deNULL's Tetris, ported to DCPU-16 1.7 in dangermccann's dcpu16-ide
  address: https://raw.githubusercontent.com/dangermccann/dcpu16-ide/HEAD/programs/tetris.asm
  sha256: cdd0f420be68427a6157d21aa38c630a9953689f4f2f04c0005b8e3477815de5

controls:
  left: left
  right: right
  rotate: up
  drop: down
  start: { key: space, label: start }

# A block is two cells wide. The well is columns 11 to 30, and a row is 32 words.
legend:
  I: 0xcc00
  J: 0xdd00
  L: 0xee00
  O: 0xbb00
  S: 0x9900
  T: 0x8800
  Z: 0xaa00
  "|": 0x1100 # wall
  ":": 0x7700 # panel
  X: 0x2200 # a block that a scenario put there, in a colour that no piece has
  "!": { mask: 0xff80, equals: 0xf480 } # blinking white on red

always:
  - rule: no piece gets into a wall
    cells:
      at: [10, 0]
      step: [21, 1]
      count: { P: 0 }
      legend: { P: { oneOf: [0xcc00, 0xdd00, 0xee00, 0xbb00, 0x9900, 0x8800, 0xaa00] } }
  # For our program, while it waits for a key with nothing half drawn.
  - when: { defines: [poll, fall, trial], edited: false, that: "pc >= poll && pc < fall" }
    all:
      - rule: the piece is on the screen in its own colour
        that: "[[squares]] == [colours + [piece]] && [[squares + 3] + 1] == [colours + [piece]]"
      - rule: the stack is empty and the variables are in range
        that: "sp == 0 && [piece] < 7 && [next] < 7 && [rotation] < 4 && [cleared] < 10 && [level] >= 1"
      # A score of 16 bits wraps round in the end.
      - rule: the score only grows
        when: { that: "[level] <= 20" }
        neverFalls: "[score]"
      # A piece is in the top row just after the well has changed.
      - when: { that: "[position] < 0x8000 + 32 && [countdown] + 150 > [wait]" }
        all:
          - rule: the walls are whole
            cells: { at: [10, 0], step: [21, 1], count: { "|": 24 } }
          - rule: no full row is left
            cells: { at: [11, 4], size: [10, 8], step: [2, 1], lacks: "##########" }
          # Which rows went before the level last rose is not kept, so later it can only be an even number of squares.
          - rule: each piece adds four squares, and each cleared row takes ten
            cells:
              at: [11, 0]
              size: [20, 12]
              count: { "#": { mask: "3 + 4 * ([level] == 1)", equals: "[cleared] * 20 & 3 + 4 * ([level] == 1)" } }
          - rule: each cleared row scores at least 2 points
            that: "[score] >= 2 * ([cleared] + 10 * ([level] - 1)) || [level] > 20"
          - rule: the panel shows the last digits of the score and the level
            memory: { 0x8000 + 2*32 + 8: "0xe730 + [score] % 10", 0x8000 + 4*32 + 8: "0xe730 + [level] % 10" }

sequences:
  start:
    - run: { until: { text: "make game random:" } }
    - press: start
    - run:
        until:
          text: "Next:"
          cells: { at: [11, 0], size: [20, 12], count: { "#": 8 } }

  # Space on the very first poll always deals L O Z S S O.
  start with known pieces:
    - press: start
    - run: { until: { cells: { at: [17, 0], grid: "....LL\nLLLLLL" } } }

  # Waits for the piece's top to reach row 6, and buries it in rows 6 to 9, of which some are full.
  # Whichever piece it is, it lands there. Row 10 holds it up.
  land in rows:
    - run:
        until:
          cells:
            - { at: [11, 0], size: [20, 6], count: { "#": 0 } }
            - { at: [11, 6], size: [20, 1], count: { "#": { min: 2 } } }
            - { at: [11, 6], size: [20, 4], count: { "#": 8 } }
    - set: { memory: { 0x8000 + 6*32 + 11: { stride: 32, grid: "${rows}" } } }
    - set: { memory: { 0x8000 + 10*32 + 11: { grid: ..XXXXXXXXXXXXXXXXXX } } }

  # Lands the piece in `rows`, waits for `score`, and sweeps up what is left.
  score rows:
    - do: { sequence: land in rows, with: { rows: "${rows}" } }
    - run:
        {
          until: { text: { at: [5, 2], equals: "${score}" }, cells: { at: [11, 0], size: [20, 4], count: { "#": 8 } } },
        }
    - set:
        {
          memory:
            {
              0x8000 + 7*32 + 11:
                {
                  stride: 32,
                  grid: "....................\n....................\n....................\n....................",
                },
            },
        }

  # One of the seven pieces is at the entry, in its own colour.
  rotation 0:
    - run:
        ms: 300
        until:
          any:
            - cells: { at: [17, 0], grid: "..II....\n..II....\n..II....\n..II...." }
            - cells: { at: [17, 0], grid: "JJ......\nJJJJJJ..\n........\n........" }
            - cells: { at: [17, 0], grid: "....LL..\nLLLLLL..\n........\n........" }
            - cells: { at: [17, 0], grid: "OOOO....\nOOOO....\n........\n........" }
            - cells: { at: [17, 0], grid: "..SSSS..\nSSSS....\n........\n........" }
            - cells: { at: [17, 0], grid: "TTTTTT..\n..TT....\n........\n........" }
            - cells: { at: [17, 0], grid: "ZZZZ....\n..ZZZZ..\n........\n........" }
  rotation 1:
    - run:
        ms: 300
        until:
          any:
            - cells: { at: [17, 0], grid: "........\nIIIIIIII\n........\n........" }
            - cells: { at: [17, 0], grid: "..JJJJ..\n..JJ....\n..JJ....\n........" }
            - cells: { at: [17, 0], grid: "..LL....\n..LL....\n..LLLL..\n........" }
            - cells: { at: [17, 0], grid: "OOOO....\nOOOO....\n........\n........" }
            - cells: { at: [17, 0], grid: "..SS....\n..SSSS..\n....SS..\n........" }
            - cells: { at: [17, 0], grid: "..TT....\nTTTT....\n..TT....\n........" }
            - cells: { at: [17, 0], grid: "....ZZ..\n..ZZZZ..\n..ZZ....\n........" }
  rotation 2:
    - run:
        ms: 300
        until:
          any:
            - cells: { at: [17, 0], grid: "..II....\n..II....\n..II....\n..II...." }
            - cells: { at: [17, 0], grid: "........\nJJJJJJ..\n....JJ..\n........" }
            - cells: { at: [17, 0], grid: "........\nLLLLLL..\nLL......\n........" }
            - cells: { at: [17, 0], grid: "OOOO....\nOOOO....\n........\n........" }
            - cells: { at: [17, 0], grid: "..SSSS..\nSSSS....\n........\n........" }
            - cells: { at: [17, 0], grid: "..TT....\nTTTTTT..\n........\n........" }
            - cells: { at: [17, 0], grid: "ZZZZ....\n..ZZZZ..\n........\n........" }
  rotation 3:
    - run:
        ms: 300
        until:
          any:
            - cells: { at: [17, 0], grid: "........\nIIIIIIII\n........\n........" }
            - cells: { at: [17, 0], grid: "..JJ....\n..JJ....\nJJJJ....\n........" }
            - cells: { at: [17, 0], grid: "LLLL....\n..LL....\n..LL....\n........" }
            - cells: { at: [17, 0], grid: "OOOO....\nOOOO....\n........\n........" }
            - cells: { at: [17, 0], grid: "..SS....\n..SSSS..\n....SS..\n........" }
            - cells: { at: [17, 0], grid: "..TT....\n..TTTT..\n..TT....\n........" }
            - cells: { at: [17, 0], grid: "....ZZ..\n..ZZZZ..\n..ZZ....\n........" }

scenarios:
  - name: the title waits for a key
    tags: [rules]
    steps:
      - run: { ms: 2000 }
      - expect: { text: { at: [2, 1], equals: Press any key to } }
      - expect: { text: { at: [3, 2], equals: "make game random:" } }
      - expect: { memory: { 0x8000 + 32 + 2: "0xf000 + 'P'" } }

  - name: a key brings up the panel, the well and a piece
    tags: [rules]
    steps:
      - do: start
      - do: rotation 0
      - expect: { text: { at: [1, 1], equals: "Score:" } }
      - expect: { text: { at: [1, 3], equals: "Level:" } }
      - expect: { text: { at: [1, 5], equals: "Next:" } }
      - expect:
          memory: { 0x8000 + 2*32 + 8: "0xe700 + '0'", 0x8000 + 4*32 + 8: "0xe700 + '1'" }
          cells:
            - { at: [0, 11], grid: "::::::::::|....................|" }
            - { count: { "|": 24 } }

  - name: the panel shows the next piece
    tags: [rules]
    steps:
      - do: start
      - run:
          ms: 300
          until:
            any:
              - cells: { at: [1, 7], grid: "::II::::\n::II::::\n::II::::\n::II::::" }
              - cells: { at: [1, 7], grid: "JJ::::::\nJJJJJJ::\n::::::::\n::::::::" }
              - cells: { at: [1, 7], grid: "::::LL::\nLLLLLL::\n::::::::\n::::::::" }
              - cells: { at: [1, 7], grid: "OOOO::::\nOOOO::::\n::::::::\n::::::::" }
              - cells: { at: [1, 7], grid: "::SSSS::\nSSSS::::\n::::::::\n::::::::" }
              - cells: { at: [1, 7], grid: "TTTTTT::\n::TT::::\n::::::::\n::::::::" }
              - cells: { at: [1, 7], grid: "ZZZZ::::\n::ZZZZ::\n::::::::\n::::::::" }

  - name: ${key} moves the piece one block
    tags: [rules]
    cases: [{ key: left, cells: -2 }, { key: right, cells: 2 }]
    steps:
      - do: start
      - remember: before
      - press: ${key}
      - run: { ms: 300, until: { cells: { at: [11, 0], size: [20, 12], like: before, moved: ["${cells}", 0] } } }

  - name: the ${key} wall stops the piece
    tags: [rules]
    cases: [{ key: left, column: 11 }, { key: right, column: 30 }]
    steps:
      - do: start
      - press: { key: "${key}", times: 9 }
      - run:
          ms: 300
          until:
            cells:
              - { at: ["${column}", 0], size: [1, 12], count: { "#": { min: 1 } } }
              - { at: [11, 0], size: [20, 12], count: { "#": 8 } }
              - { count: { "|": 24 } }

  - name: blocks stop a move to the side
    tags: [rules]
    steps:
      - do: start
      - set: { memory: { 0x8000 + 15: { stride: 32, grid: "XX\nXX\nXX\nXX\nXX\nXX" } } }
      - press: { key: left, times: 4 }
      - run:
          ms: 300
          until:
            cells:
              - { at: [11, 0], size: [6, 12], count: { "#": 12, X: 12 } }
              - { at: [17, 0], size: [14, 12], count: { "#": 8 } }

  - name: up goes through the four rotations
    tags: [rules]
    steps:
      - do: start
      - repeat:
          cases: [{ next: 1 }, { next: 2 }, { next: 3 }, { next: 0 }]
          steps:
            - press: rotate
            - do: rotation ${next}

  - name: the next piece keeps the rotation
    tags: [rules]
    steps:
      - do: start
      - press: [rotate, drop]
      - run: { until: { cells: { at: [11, 0], size: [20, 12], count: { "#": 16 } } } }
      - do: rotation 1

  - name: the piece falls a row in about 0.9 seconds
    tags: [rules]
    steps:
      - do: start
      - remember: top
      - run: { ms: 600 }
      - expect: { cells: { at: [11, 0], size: [20, 12], like: top } }
      - run: { ms: 600, until: { cells: { at: [11, 0], size: [20, 12], like: top, moved: [0, 1] } } }

  - name: down drops this piece fast, but not the next
    tags: [rules]
    steps:
      - do: start
      - press: drop
      - run:
          ms: 1000
          until:
            cells:
              - { at: [11, 11], size: [20, 1], count: { "#": { min: 2 } } }
              - { at: [11, 0], size: [20, 12], count: { "#": 16 } }
      - remember: landed
      - run: { ms: 500 }
      - expect: { cells: { at: [11, 0], size: [20, 12], like: landed } }

  - name: pieces stack
    tags: [rules]
    steps:
      - do: start
      - set: { memory: { 0x8000 + 11*32 + 11: { grid: ..XXXXXXXXXXXXXXXXXX } } }
      - press: drop
      - run: { until: { cells: { at: [11, 0], size: [20, 11], count: { "#": 16 } } } }
      - expect:
          text: { at: [7, 2], equals: " 0" }
          cells:
            - { at: [11, 10], size: [20, 1], count: { "#": { min: 2 } } }
            - { at: [11, 11], grid: ..XXXXXXXXXXXXXXXXXX }

  - name: clearing ${what} scores ${points}
    tags: [rules]
    cases:
      - what: one row
        points: 2
        score: " 2"
        rows: |
          ..XXXXXXXXXXXXXXXXXX
          XXXXXXXXXXXXXXXXXXXX
          XX..XXXXXXXXXXXXXXXX
          XXXX..XXXXXXXXXXXXXX
        after: |
          ....................
          ..##################
          ##..################
          ####..##############
      - what: two rows that lie apart
        points: 5
        score: " 5"
        rows: |
          XXXXXXXXXXXXXXXXXXXX
          XX..XXXXXXXXXXXXXXXX
          XXXXXXXXXXXXXXXXXXXX
          XXXXXXXXXXXXXXXXXX..
        after: |
          ....................
          ....................
          ##..################
          ##################..
      - what: three rows
        points: 15
        score: "15"
        rows: |
          XXXX..XXXXXXXXXXXXXX
          XXXXXXXXXXXXXXXXXXXX
          XXXXXXXXXXXXXXXXXXXX
          XXXXXXXXXXXXXXXXXXXX
        after: |
          ....................
          ....................
          ....................
          ####..##############
      - what: four rows
        points: 60
        score: "60"
        rows: &four |
          XXXXXXXXXXXXXXXXXXXX
          XXXXXXXXXXXXXXXXXXXX
          XXXXXXXXXXXXXXXXXXXX
          XXXXXXXXXXXXXXXXXXXX
        after: |
          ....................
          ....................
          ....................
          ....................
    steps:
      - do: start
      - do: { sequence: land in rows, with: { rows: "${rows}" } }
      - run:
          ms: 2000
          until:
            text: { at: [7, 2], equals: "${score}" }
            cells:
              - { at: [11, 6], grid: "${after}" }
              - { at: [11, 10], grid: "..XXXXXXXXXXXXXXXXXX\n...................." }

  - name: ten rows raise the level, which multiplies the score; rows beyond the tenth are lost
    tags: [rules]
    steps:
      - do: start
      - repeat:
          cases:
            - { rows: *four, score: "  60", level: "1" }
            - { rows: *four, score: " 120", level: "1" }
            - { rows: *four, score: " 180", level: "2" }
            - { rows: *four, score: " 300", level: "2" }
            - { rows: *four, score: " 420", level: "2" }
            - rows: &one |
                XXXXXXXXXXXXXXXXXXXX
                ..XXXXXXXXXXXXXXXXXX
                ..XXXXXXXXXXXXXXXXXX
                ..XXXXXXXXXXXXXXXXXX
              score: " 424"
              level: "2"
            - { rows: *one, score: " 428", level: "3" }
          steps:
            - do: { sequence: score rows, with: { rows: "${rows}", score: "${score}" } }
            - expect: { text: { at: [8, 4], equals: "${level}" } }

  - name: the game ends when a piece has no room, and says so by blinking
    tags: [rules]
    steps:
      - do: start
      - run: { ms: 120000, until: { text: { at: [11, 5], equals: Game Over! } } }
      - run: { ms: 100 }
      - expect:
          cells:
            - { at: [9, 4], size: [14, 3], count: { "!": 42 } }
            - { count: { "!": 42 } }
      - remember: over
      - press: [left, rotate, start]
      - run: { ms: 1000, until: { not: { picture: { like: over } } } }
      - run: { ms: 1000, until: { picture: { like: over } } }
      - expect: { cells: { like: over } }

  - name: space on the first poll deals L O Z S S O
    steps:
      - do: start with known pieces
      - repeat:
          times: 4
          steps:
            - press: drop
            - run: { until: next_piece }
            - run: { until: poll }
      - expect:
          cells:
            - { at: [1, 7], grid: "OOOO::::\nOOOO::::" }
            - at: [17, 0]
              grid: |
                ..SSSS
                SSSS..
                ......
                ......
                ......
                ..SSSS
                SSSS..
                ZZZZ..
                ..ZZZZ
                OOOO..
                OOOOLL
                LLLLLL

  - name: a rotation into the wall is ignored
    steps:
      - do: start with known pieces
      - press: [rotate, left, left, left, left, rotate]
      - run: { frames: 2 }
      - expect: { cells: { at: [10, 0], grid: "|LL....\n|LL....\n|LLLL.." } }

  - name: a piece steered into a gap clears the bottom row, and the rest of it comes down
    steps:
      - do: start with known pieces
      - set: { memory: { 0x8000 + 11*32 + 11: { grid: ......XXXXXXXXXXXXXX } } }
      - press: [left, left, left, drop]
      - run: { until: next_piece }
      - expect:
          text: { at: [7, 2], equals: " 2" }
          cells: { at: [11, 10], grid: "....................\n....LL.............." }

  - name: the wait at level ${level} is ${polls}
    cases:
      - { level: 1, polls: 2500 }
      - { level: 2, polls: 2000 }
      - { level: 10, polls: 100 }
      - { level: 19, polls: 1 }
      - { level: 25, polls: 1 }
    steps:
      - set: { memory: { level: "${level}" } }
      - hold: start
      - run: { until: poll }
      - expect: { memory: { countdown: "${polls}" } }

  - name: a poll takes 36 cycles
    steps:
      - do: start with known pieces
      - run: { until: fall }
      - run: { until: poll }
      - run: { cycles: 36000 }
      - expect: { memory: { countdown: 1500 } }

  - name: the shapes and the waits are the published game's
    steps:
      - expect:
          memory:
            shapes: [0x4444, 0x0f00, 0x4444, 0x0f00, 0x8e00, 0x6440, 0x0e20, 0x44c0, 0x2e00, 0x4460, 0x0e80, 0xc440]
            shapes + 12: [0xcc00, 0xcc00, 0xcc00, 0xcc00, 0x6c00, 0x4620, 0x6c00, 0x4620]
            shapes + 20: [0xe400, 0x4c40, 0x4e00, 0x4640, 0xc600, 0x2640, 0xc600, 0x2640]
            waits: [2500, 2000, 1500, 1000, 800, 650, 500, 300, 200, 100, 75, 50, 30, 20, 10, 5, 3, 2, 1]

  - name: square ${square} of the last piece is in the way of the next
    cases: [{ square: 0 }, { square: 1 }, { square: 2 }, { square: 3 }]
    steps:
      - do: start with known pieces
      - run: { until: poll }
      - set:
          {
            memory:
              { 0x8000 + 11: { stride: 32, grid: "......XX....\n............" }, "squares + ${square}": 0x8000 + 17 },
          }
      - call: { label: enter_piece, returns: 0 }

  - name: ${label} keeps X, Y, Z, I and J
    cases:
      - { label: try_move, args: [2, 1], returns: 1 }
      - { label: clear_rows, args: [0], returns: 0 }
      - { label: fill_box, args: [0, 0x8000 + 11, row_size], returns: 0 }
    steps:
      - do: start with known pieces
      - run: { until: poll }
      - call:
          label: "${label}"
          args: "${args}"
          registers: { x: 11, y: 12, z: 13, i: 14, j: 15 }
          returns: "${returns}"

  - name: a score that wraps round leaves no old digits
    steps:
      - do: start with known pieces
      - set: { memory: { score: 65500 } }
      - call: show_numbers
      - call: { label: add_score, args: [5] }
      - expect: { text: { at: [3, 2], equals: "    24" } }

  - name: takes each key once, in order, as the ring of 16 slots goes round
    steps:
      - set: { memory: { key_slot: 15, 0x900f: 7, 0x9000: 8 } }
      - call: { label: read_key, returns: 7 }
      - call: { label: read_key, returns: 8 }
      - call: { label: read_key, returns: 0 }
      - expect: { memory: { key_slot: 1, 0x900f: 0, 0x9000: 0 } }

  - name: clearing a row empties the top row, and leaves the next as it fell
    always: []
    steps:
      - do: start with known pieces
      - set: { memory: { 0x8000 + 11: { stride: 32, grid: "XX................XX\nXXXXXXXXXXXXXXXXXXXX" } } }
      - call: { label: clear_rows, returns: 1 }
      - expect: { cells: { at: [10, 0], grid: "|....................|\n|XX................XX|" } }
