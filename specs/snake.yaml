# yaml-language-server: $schema=schema.json
version: 1
title: Snake
description: Eat the nine white rabbits. The whole game is 78 bytes, after the design of the 93-byte ZX Spectrum Snake.
machine: spectrum
program: ../games/snake/snake.asm
options: { origin: 0x8000 }

original:
  credit: the 93-byte Snake of Habr article 353206
  address: https://habr.com/ru/post/353206/

# The keys are read once a move, every 75 ms, so a shorter tap could be lost.
controls:
  left: { key: "6", hold: 80 }
  right: { key: "7", hold: 80 }
  down: { key: "8", hold: 80 }
  up: { key: "9", hold: 80 }

# A cell is its attribute byte, at 0x5800 + 32*row + column. A piece of the snake holds the moves that it has left.
# A frame may end in the middle of a move, so scenarios wait with `until` for the board that they expect.
legend:
  R: 255
  o: { min: 1, max: 33 }
  H: 24 # the head, with eight rabbits left

always:
  # A frame may end while a new game's rabbits are being laid among the old ones.
  - rule: rabbits do not breed
    when: { not: { defines: [blank, not_rabbit] } }
    cells: { count: { R: { max: 22 } } }
  # For our program, while it blanks the bitmap and the board stands still. D falls from $57 to $40, so this is once a move.
  - when: { defines: [blank, not_rabbit], edited: false, that: "pc >= blank && pc < blank + 6 && d >= 0x4f" }
    all:
      - rule: the head is on the board, and goes one of the four ways
        registers: { hl: { min: 0x5800, max: 0x5aff }, c: { oneOf: [BIAS - 32, BIAS - 1, BIAS + 1, BIAS + 32] } }
      - rule: the head holds 32 less the rabbits, of which there are nine at most
        cells: { count: { R: { equals: "32 - byte[hl]", max: 9 } } }
      - rule: there is one head, and every other piece is older
        cells: { count: { h: 1, o: { max: "byte[hl]" } }, legend: { h: { min: "byte[hl]", max: 254 } } }

sequences:
  # Before the snake leaves its start cell, (15,12), take away the game's own rabbits...
  clear the board:
    - run: { frames: 2 }
    - set:
        memory:
          0x5800: { byte: 0, count: 399 }
          0x5990: { byte: 0, count: 368 }
  # ...and put eight out of its way, in two rows of four. They stay until the game restarts.
  park eight rabbits:
    - do: clear the board
    - set:
        memory:
          0x5800 + 32*2 + 2: { grid: RRRR }
          0x5800 + 32*21 + 2: { grid: RRRR }
  # A key that is down from power-on decides the first move, wherever in a move the game reads it.
  set off:
    - hold: "${key}"
    - do: park eight rabbits
    - run: { frames: 5 }
    - release: "${key}"
  # This looks more often than once a frame, since the last cell before a restart may show for less.
  see:
    - run: { until: { cells: { at: "${at}", grid: "${grid}" } }, ms: "${ms}", every: 10000 }
  same game:
    - run:
        until:
          cells:
            - { at: [2, 2], grid: RRRR }
            - { at: [2, 21], grid: RRRR }
        ms: 100
  # The parked rabbits go within 250 ms, and a new snake starts among new ones.
  restarts:
    - run:
        until:
          cells:
            - { at: [2, 2], size: [4, 1], count: { R: { max: 1 } } }
            - { at: [2, 21], size: [4, 1], count: { R: { max: 1 } } }
        ms: 250
    - do: new game
  new game:
    - run:
        until:
          cells:
            - { at: [15, 12], grid: o }
            - { count: { o: 1, R: { min: 8, max: 11 } } }
        ms: 250

scenarios:
  - name: fits in the published 93 bytes
    tags: [rules]
    steps:
      - expect: { size: { max: 93 } }

  - name: fits in 78 bytes
    steps:
      - expect: { size: { max: 78 } }

  - name: starts at (15,12) with no body, among 8 to 11 rabbits
    tags: [rules]
    steps:
      - do: new game

  # Counting n cells back from the last, there is a rabbit where 4*(R + 3) + 255 + 47*n is a multiple of 256.
  - name: lays the rabbits that go with R = ${r}
    cases:
      - { r: 0, at: [4, 23] }
      - { r: 1, at: [0, 17] }
    steps:
      - set: { registers: { r: "${r}" } }
      - run: { frames: 1 }
      - expect: { cells: [{ at: "${at}", grid: R }, { count: { R: 9 } }] }

  - name: starts from dirty registers and a dirty screen (${byte})
    cases:
      - { byte: 0xff, word: 0xffff }
      - { byte: 0x38, word: 0x5a38 }
      - { byte: 0x15, word: 0x8001 }
    steps:
      - set:
          registers: { af: "${word}", bc: "${word}", de: "${word}", hl: "${word}", sp: "${word}", r: "${byte}" }
          memory: { 0x4000: { byte: "${byte}", count: 6912 } }
      - do: new game
      - run: { until: { memory: { 0x4000: { byte: 0, count: 6144 } } }, ms: 100 }
      - do: { sequence: see, with: { at: [12, 12], grid: oooo, ms: 300 } }

  - name: plays from address ${address}
    tags: [rules]
    cases:
      - { address: "0x5B00", origin: 0x5b00 }
      - { address: "0x9C41", origin: 0x9c41 }
      - { address: "0xFFA3", origin: 0xffa3 }
    options: { origin: "${origin}" }
    steps:
      - do: { sequence: set off, with: { key: up } }
      - set: { memory: { 0x5800 + 32*8 + 15: 255 } }
      - do: { sequence: see, with: { at: [15, 7], grid: "H\no\no\no\no\no", ms: 800 } }
      - do: { sequence: see, with: { at: [15, 0], grid: o, ms: 900 } }
      - do: restarts

  - name: heads left, and each piece holds one less than the piece before
    tags: [rules]
    steps:
      - do: park eight rabbits
      - run: { until: { memory: { 0x5800 + 32*12 + 9: [0, 24, 23, 22, 21, 20] } }, ms: 600 }
      - expect: { cells: { count: { o: 6 } } }

  - name: makes about 13 moves a second
    tags: [rules]
    steps:
      - do: park eight rabbits
      # In three seconds, at least 38 moves and fewer than 42.
      - run: { ms: 2960 }
      - expect: { cells: { at: [5, 11], grid: ".???o" } }

  - name: turns ${key} and keeps going when the key is let go
    tags: [rules]
    cases:
      - { key: up, at: [15, 6], grid: ".\nH\no\no\no\no\no" }
      - { key: down, at: [15, 12], grid: "o\no\no\no\no\nH\n." }
      - { key: right, at: [15, 12], grid: oooooH. }
    steps:
      - do: { sequence: set off, with: { key: "${key}" } }
      - do: { sequence: see, with: { at: "${at}", grid: "${grid}", ms: 500 } }
      - expect: { cells: { count: { o: 6 } } }

  - name: turns left
    tags: [rules]
    steps:
      - do: { sequence: set off, with: { key: up } }
      - do: { sequence: see, with: { at: [15, 9], grid: H, ms: 400 } }
      - press: left
      - run:
          until:
            cells:
              contains: |
                .Hooo.
                ....o.
                ....o.
          ms: 500

  - name: ${winner} wins over ${loser}
    tags: [rules]
    cases:
      - { winner: left, loser: right, at: [12, 12] }
      - { winner: left, loser: down, at: [12, 12] }
      - { winner: left, loser: up, at: [12, 12] }
      - { winner: right, loser: down, at: [18, 12] }
      - { winner: right, loser: up, at: [18, 12] }
      - { winner: down, loser: up, at: [15, 15] }
    steps:
      - hold: "${winner}"
      - hold: "${loser}"
      - do: park eight rabbits
      - do: { sequence: see, with: { at: "${at}", grid: H, ms: 400 } }

  - name: every half-row of keys steers, so ${key} ${effect}
    tags: [rules]
    cases:
      - { key: w, effect: goes up, at: [15, 9] }
      - { key: k, effect: goes down, at: [15, 15] }
      - { key: "4", effect: goes right, at: [18, 12] }
      - { key: "0", effect: does nothing, at: [12, 12] }
    steps:
      - hold: "${key}"
      - do: park eight rabbits
      - do: { sequence: see, with: { at: "${at}", grid: H, ms: 400 } }

  - name: the left edge leads to the end of the row above
    tags: [rules]
    steps:
      - do: park eight rabbits
      - do: { sequence: see, with: { at: [30, 11], grid: .H, ms: 1500 } }
      - expect: { cells: { at: [0, 12], grid: oooo } }

  - name: the right edge leads to the start of the row below
    tags: [rules]
    steps:
      - do: { sequence: set off, with: { key: right } }
      - do: { sequence: see, with: { at: [0, 13], grid: H., ms: 1500 } }
      - expect: { cells: { at: [28, 12], grid: oooo } }

  - name: restarts at the ${edge}
    tags: [rules]
    cases:
      - { edge: top edge, key: up, last: [15, 0] }
      - { edge: bottom edge, key: down, last: [15, 23] }
      - { edge: first cell, key: left, last: [0, 0] }
      - { edge: last cell, key: right, last: [31, 23] }
    steps:
      - do: { sequence: set off, with: { key: "${key}" } }
      - do: { sequence: see, with: { at: "${last}", grid: o, ms: 33000 } }
      - do: restarts

  - name: eats a rabbit and grows by one
    tags: [rules]
    steps:
      - do: park eight rabbits
      - set: { memory: { 0x5800 + 32*11 + 16: 255 } }
      # With nine rabbits on the board the snake stops growing at 23 pieces...
      - run:
          until:
            memory:
              0x5800 + 32*11 + 16:
                [255, 0, 23, 22, 21, 20, 19, 18, 17, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0]
          ms: 2600
      - expect: { cells: { count: { o: 23, R: 9 } } }
      # ...and with eight at 24. The rabbit does not come back when the tail has passed.
      - run:
          until:
            memory:
              0x5800 + 32*10 + 20:
                [0, 24, 23, 22, 21, 20, 19, 18, 17, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0]
          ms: 2600
      - expect: { cells: { count: { o: 24, R: 8 } } }

  - name: restarts when it bites its body
    tags: [rules]
    steps:
      - do: park eight rabbits
      - do: { sequence: see, with: { at: [9, 12], grid: H, ms: 700 } }
      - press: up
      - press: right
      - do: same game
      - press: down
      - do: restarts

  - name: restarts when it reverses
    tags: [rules]
    steps:
      - do: park eight rabbits
      - do: { sequence: see, with: { at: [12, 12], grid: H, ms: 400 } }
      - press: right
      - do: restarts

  # The piece ages three times before the head gets to it.
  - name: crosses a piece that has five moves left
    tags: [rules]
    steps:
      - do: park eight rabbits
      - do: { sequence: see, with: { at: [13, 12], grid: H, ms: 400 } }
      - set: { memory: { 0x5800 + 32*12 + 9: 8 } }
      - do: { sequence: see, with: { at: [7, 12], grid: Hoooooooo, ms: 600 } }
      - do: same game

  - name: restarts on a piece that has six moves left
    tags: [rules]
    steps:
      - do: park eight rabbits
      - do: { sequence: see, with: { at: [13, 12], grid: H, ms: 400 } }
      - set: { memory: { 0x5800 + 32*12 + 9: 9 } }
      - do: { sequence: see, with: { at: [10, 12], grid: o, ms: 300 } }
      - do: restarts

  - name: plays on with one rabbit left, and restarts when it is eaten
    tags: [rules]
    steps:
      - do: clear the board
      - set: { memory: { 0x5800 + 32*12 + 8: { grid: R...R } } }
      - run: { until: { memory: { 0x5800 + 32*12 + 8: [255, 31, 30, 29, 28] } }, ms: 700 }
      - do: new game
