# yaml-language-server: $schema=schema.json
version: 1
title: RISC-V Tetris
description: A whole game in RISC-V assembly for RARS. It draws every dot of the Bitmap Display itself, even its letters.
machine: riscv
program: ../games/riscv-tetris/tetris.s
# The same 128 x 128 dots as the source asks for. The viewer enlarges them by itself, so each is one pixel here.
options: { host: bitmap, unitWidth: 1, unitHeight: 1, displayWidth: 128, displayHeight: 128, baseAddress: 0x10040000 }

# The keyboard has no queue, and the game needs up to 30 ms to draw a move.
controls:
  left: { key: a, hold: 40 }
  right: { key: d, hold: 40 }
  down: { key: s, hold: 40 }
  rotate: { key: w, hold: 40 }
  drop: { key: space, hold: 40 }
  pause: { key: p, hold: 40 }
  start: { key: r, hold: 40, label: restart }

# `well` holds the pieces that have landed, and `shown` the squares on the screen: 10 to a row, from the top.
# A cell of the screen is a dot, and the face of square (x, y) is the 4 x 4 dots from (5 + 6x, 5 + 6y).
legend:
  { I: 1, J: 2, L: 3, O: 4, S: 5, T: 6, Z: 7, ":": 8, p: 0xab5ff0, w: 0xf2f5ff, g: 0xfdb515, r: 0xf0525a, _: 0x141a2e }

# The rules are checked while the main loop sleeps, when nothing is half drawn.
always:
  - when: { defines: [well, shown, bag], edited: false, that: "a7 == 32 && a0 == 10 && [state] == 0" }
    all:
      - rule: the stack is empty and the variables are in range
        that: "sp == 0x7fffeffc && [piece] >= 1 && [piece] <= 7 && [piece_turn] <= 3 && [bag_size] <= 7"
      # A piece is where it comes in just after the well has changed.
      - when: { that: "[piece_y] == 0 && [piece_x] == 3 && [piece_turn] == 0" }
        all:
          - rule: the well holds only pieces
            memory: { well: { byte: { max: 7 }, count: 200 } }
          - rule: the screen shows the well and one falling piece
            cells:
              at: [6, 6]
              step: [6, 6]
              size: [10, 20]
              shows: well
              besides: 4
              legend: &faces { "#": { oneOf: [0x2cd0e4, 0x4a7af2, 0xf58f2b, 0xf7d332, 0x4ccf62, 0xab5ff0, 0xf0525a] } }
          - rule: no full row is left
            cells: { at: [6, 30], step: [6, 6], size: [10, 16], lacks: "##########", legend: *faces }
          - rule: each piece adds four squares, and each cleared row takes ten
            cells:
              at: [6, 6]
              step: [6, 6]
              size: [10, 20]
              count: { "#": { mask: 3, equals: "[rows_cleared] * 2 & 3" } }
              legend: *faces
          - rule: each row scores at least 100, and the level rises after ten
            that: "[score] >= 100 * [rows_cleared] && ([level] == 1 + [rows_cleared] / 10 || [level] == 15)"
          - rule: the bag holds each piece once
            that: >-
              (1 << byte[bag] | 1 << byte[bag + 1] | 1 << byte[bag + 2] | 1 << byte[bag + 3] | 1 << byte[bag + 4]
              | 1 << byte[bag + 5] | 1 << byte[bag + 6]) == 0xfe

sequences:
  # The first piece is drawn from the bag and then replaced.
  start with:
    - run: { until: bring_next_piece }
    - set: { memory: { next_piece: { word: "${piece}" } } }
    - run: { until: game_loop }
  wait for the drawing:
    - run: { ms: 200 }

scenarios:
  - name: starts with an empty well, no score and level 1
    tags: [rules]
    steps:
      - run: { until: game_loop }
      - expect:
          memory: { well: { byte: 0, count: 200 }, score: { word: 0 }, level: { word: 1 }, state: { word: 0 } }
          cells:
            at: [73, 85]
            grid: |
              wwwwww____ww__
              wwwwww____ww__
              ww__ww__wwww__
              ww__ww__wwww__
              ww__ww____ww__

  - name: ${name} starts at the top, in the middle
    tags: [rules]
    cases:
      - { name: I, piece: 1, upper: "..........", lower: "...IIII..." }
      - { name: J, piece: 2, upper: "...J......", lower: "...JJJ...." }
      - { name: L, piece: 3, upper: ".....L....", lower: "...LLL...." }
      - { name: O, piece: 4, upper: "....OO....", lower: "....OO...." }
      - { name: S, piece: 5, upper: "....SS....", lower: "...SS....." }
      - { name: T, piece: 6, upper: "....T.....", lower: "...TTT...." }
      - { name: Z, piece: 7, upper: "...ZZ.....", lower: "....ZZ...." }
    steps:
      - do: { sequence: start with, with: { piece: "${piece}" } }
      - expect: { memory: { shown: { grid: "${upper}\n${lower}" } } }

  - name: moves left, right and down, with a shadow where it would land
    tags: [rules]
    steps:
      - do: { sequence: start with, with: { piece: 6 } }
      - press: left
      - expect:
          memory: { shown: { grid: "...T......\n..TTT....." }, shown + 180: { grid: "...:......\n..:::....." } }
          cells: [{ at: [23, 5], size: [4, 4], count: { p: 16 } }, { at: [4, 4], size: [60, 120], count: { p: 64 } }]
      - press: [right, right, down]
      - expect:
          memory: { shown: { grid: "..........\n.....T....\n....TTT..." }, score: { word: 1 } }
          cells: [{ at: [35, 11], size: [4, 4], count: { p: 16 } }, { at: [4, 4], size: [60, 120], count: { p: 64 } }]

  - name: stops at both walls
    tags: [rules]
    steps:
      - do: { sequence: start with, with: { piece: 1 } }
      - press: { key: left, times: 5 }
      - expect: { memory: { shown + 10: { grid: "IIII......" } } }
      - press: { key: right, times: 8 }
      - expect: { memory: { shown + 10: { grid: "......IIII" } } }

  - name: rotates clockwise through four turns
    tags: [rules]
    steps:
      - do: { sequence: start with, with: { piece: 6 } }
      - repeat:
          cases:
            - { shape: ".T.\n.TT\n.T." }
            - { shape: "...\nTTT\n.T." }
            - { shape: ".T.\nTT.\n.T." }
            - { shape: ".T.\nTTT\n..." }
          steps:
            - press: rotate
            - expect: { sounds: [note 76], memory: { shown + 3: { grid: "${shape}", stride: 10 } } }

  - name: steps away from a wall to rotate
    tags: [rules]
    steps:
      - do: { sequence: start with, with: { piece: 1 } }
      - press: [rotate, left, left, left, left, left]
      - expect: { memory: { shown: { grid: "I.\nI.\nI.\nI.", stride: 10 } } }
      - press: rotate
      - expect: { memory: { shown + 20: { grid: "IIII......" } } }

  - name: neither moves nor rotates into other pieces
    tags: [rules]
    steps:
      - do: { sequence: start with, with: { piece: 1 } }
      - press: rotate
      - set: { memory: { well + 20: { grid: ".OOOO.OOOO" } } }
      - press: [left, rotate, right, right]
      - expect: { memory: { shown + 10: { grid: ".....I....\n.OOOOIOOOO\n.....I...." } } }

  - name: falls a row every ${delay} ms at level ${level}
    tags: [rules]
    cases: [{ level: 1, delay: 800, ms: 4400 }, { level: 5, delay: 380, ms: 2100 }]
    steps:
      - run: { until: game_loop }
      - set: { memory: { level: { word: "${level}" } } }
      - run: { ms: "${ms}" }
      - expect: { memory: { piece_y: { word: 5 } } }

  - name: drops onto the floor and onto other pieces, for two points a row
    tags: [rules]
    steps:
      - do: { sequence: start with, with: { piece: 4 } }
      - set: { memory: { next_piece: { word: 1 } } }
      - press: [drop, drop]
      - expect:
          sounds: [note 48, note 48]
          memory: { well + 170: { grid: "...IIII...\n....OO....\n....OO...." }, score: { word: 68 } }

  - name: lands by itself, and the piece that was shown as next comes in
    tags: [rules]
    steps:
      - do: { sequence: start with, with: { piece: 4 } }
      - set: { memory: { next_piece: { word: 6 } } }
      - run: { until: { memory: { well + 190: { grid: "....OO...." } } }, ms: 16000 }
      - do: wait for the drawing
      - expect: { memory: { shown: { grid: "....T.....\n...TTT...." }, score: { word: 0 } } }

  # The upright I falls 16 rows into the gap, which gives 32 points.
  - name: clears ${count} at once, scores, and moves the rest down
    tags: [rules]
    cases:
      - count: 1
        score: 132
        before: "S.........\nSS........\nZZZZ......\nJJJJJ.LLLL"
        after: "..........\nS....I....\nSS...I....\nZZZZ.I...."
      - count: 2
        score: 332
        before: "S.........\nJJJJJ.LLLL\nZZZZ......\nJJJJJ.LLLL"
        after: "..........\n..........\nS....I....\nZZZZ.I...."
      - count: 4
        score: 832
        before: "JJJJJ.LLLL\nJJJJJ.LLLL\nJJJJJ.LLLL\nJJJJJ.LLLL"
        after: "..........\n..........\n..........\n.........."
    steps:
      - do: { sequence: start with, with: { piece: 1 } }
      - set: { memory: { well + 160: { grid: "${before}" } } }
      - press: [rotate, drop]
      - do: wait for the drawing
      - expect:
          sounds: [note 84]
          memory:
            well: { byte: 0, count: 160 }
            well + 160: { grid: "${after}" }
            score: { word: "${score}" }
            rows_cleared: { word: "${count}" }

  - name: is at level ${after} after ${rows} rows and one more
    tags: [rules]
    cases:
      - { rows: 8, before: 1, after: 1, score: 136 }
      - { rows: 19, before: 2, after: 3, score: 236 }
      - { rows: 149, before: 15, after: 15, score: 1536 }
    steps:
      - do: { sequence: start with, with: { piece: 1 } }
      - set:
          memory:
            rows_cleared: { word: "${rows}" }
            level: { word: "${before}" }
            well + 190: { grid: "JJJ....LLL" }
      - press: drop
      - expect: { memory: { level: { word: "${after}" }, score: { word: "${score}" } } }

  - name: pause stops gravity and the keys, until it is pressed again
    tags: [rules]
    steps:
      - run: { until: game_loop }
      - remember: playing
      - press: pause
      - do: wait for the drawing
      - expect: { cells: { at: [7, 49], size: [54, 1], count: { g: 54 } } }
      - remember: paused
      - press: [left, rotate, drop]
      - run: { ms: 3000 }
      - expect: { cells: { like: paused } }
      - press: pause
      - do: wait for the drawing
      - expect: { cells: { like: playing } }
      - run: { until: { memory: { piece_y: { word: 1 } } }, ms: 1000 }

  - name: restarts from a pause, but not in the middle of play
    tags: [rules]
    steps:
      - do: { sequence: start with, with: { piece: 4 } }
      - press: [drop, start]
      - expect: { memory: { score: { word: 36 } } }
      - press: [pause, start]
      - do: wait for the drawing
      - expect: { memory: { state: { word: 0 }, score: { word: 0 }, well: { byte: 0, count: 200 } } }

  - name: ends when a piece has no room, and starts again
    tags: [rules]
    steps:
      - do: { sequence: start with, with: { piece: 4 } }
      # Ten squares fill the middle columns.
      - repeat:
          times: 10
          steps:
            - expect: { memory: { state: { word: 0 } } }
            - set: { memory: { next_piece: { word: 4 } } }
            - press: drop
      - do: wait for the drawing
      - expect: { sounds: [note 36], cells: { at: [7, 43], size: [54, 1], count: { r: 54 } } }
      - remember: lost
      - press: [left, pause, drop]
      - run: { ms: 2000 }
      - expect: { cells: { like: lost }, memory: { state: { word: 2 } } }
      - press: start
      - do: wait for the drawing
      - expect:
          cells: { at: [7, 43], size: [54, 1], count: { r: 0 } }
          memory: { state: { word: 0 }, score: { word: 0 }, well: { byte: 0, count: 200 } }

  - name: takes the last piece from the bag before it fills the bag again
    steps:
      - set: { memory: { bag_size: { word: 1 }, bag: [5, 1, 2, 3, 4, 6, 7] } }
      - call: { label: take_from_bag, returns: 5 }
      - call: { label: take_from_bag }
      - expect: { memory: { bag_size: { word: 6 } }, registers: { a0: "byte[bag + 6]" } }

  - name: a row with a gap in column ${column} stays
    cases: [{ column: 0 }, { column: 1 }, { column: 9 }]
    steps:
      - set: { memory: { well + 190: { grid: IIIIIIIIII }, "well + 190 + ${column}": 0 } }
      - call: { label: mark_full_rows, returns: 0 }

  - name: tries each step sideways in turn, to rotate
    steps:
      - do: { sequence: start with, with: { piece: 6 } }
      - set: { memory: { well + 24: 4 } }
      - press: rotate
      - expect: { memory: { shown + 2: { grid: ".T..\n.TT.\n.TO.", stride: 10 } } }

  - name: a turn takes about 10 ms, so the piece falls a row in 80 turns
    steps:
      - repeat: { times: 90, steps: [run: { until: game_loop }] }
      - expect: { memory: { piece_y: { word: 1 } } }

  - name: looks right when it is ${state}
    cases: [{ state: paused, next: 1, key: pause }, { state: lost, next: 6, key: drop }]
    steps:
      - run: { until: bring_next_piece }
      - set: { memory: { next_piece: { word: 4 }, bag_size: { word: 1 }, bag: "${next}" } }
      - run: { until: game_loop }
      - set:
          memory:
            score: { word: 234567 }
            rows_cleared: { word: 89 }
            well + 24: 1
            well + 180: { grid: "IJLOSTZ...\n...IJLOSTZ" }
      - press: "${key}"
      - do: wait for the drawing
      - expect: { picture: "pictures/riscv-tetris-${state}.png" }

  - name: ${name} has its four turns
    cases:
      - { name: J, piece: 2, one: ".JJ.\n.J..\n.J..", two: "....\nJJJ.\n..J.", three: ".J..\n.J..\nJJ.." }
      - { name: L, piece: 3, one: ".L..\n.L..\n.LL.", two: "....\nLLL.\nL...", three: "LL..\n.L..\n.L.." }
      - { name: O, piece: 4, one: ".OO.\n.OO.\n....", two: ".OO.\n.OO.\n....", three: ".OO.\n.OO.\n...." }
      - { name: S, piece: 5, one: ".S..\n.SS.\n..S.", two: "....\n.SS.\nSS..", three: "S...\nSS..\n.S.." }
      - { name: T, piece: 6, one: ".T..\n.TT.\n.T..", two: "....\nTTT.\n.T..", three: ".T..\nTT..\n.T.." }
      - { name: Z, piece: 7, one: "..Z.\n.ZZ.\n.Z..", two: "....\nZZ..\n.ZZ.", three: ".Z..\nZZ..\nZ..." }
    steps:
      - do: { sequence: start with, with: { piece: "${piece}" } }
      - expect: { memory: { shown + 30: { byte: 0, count: 10 } } }
      - repeat:
          cases: [{ shape: "${one}" }, { shape: "${two}" }, { shape: "${three}" }]
          steps:
            - press: rotate
            - expect: { memory: { shown + 3: { grid: "${shape}\n....", stride: 10 } } }

  - name: only an I steps two squares sideways to rotate
    steps:
      - do: { sequence: start with, with: { piece: 6 } }
      - set: { memory: { well + 23: { grid: OOO } } }
      - press: rotate
      - expect: { sounds: { never: [note 76] }, memory: { piece_turn: { word: 0 }, piece_x: { word: 3 } } }
      - set: { memory: { piece: { word: 1 }, well + 23: { grid: OOOO } } }
      - press: rotate
      - expect: { memory: { piece_turn: { word: 1 }, piece_x: { word: 5 } } }

  - name: a drop starts from where the piece is, even under a roof
    steps:
      - do: { sequence: start with, with: { piece: 4 } }
      - press: { key: down, times: 6 }
      - set: { memory: { well + 34: 1 } }
      - press: drop
      # Six steps of one point, and twelve rows of two.
      - expect: { memory: { well + 180: { grid: "....OO....\n....OO...." }, score: { word: 30 } } }

  - name: three full rows flash for a moment, and score 500
    steps:
      - do: { sequence: start with, with: { piece: 1 } }
      - set: { memory: { well + 170: { grid: "JJJJJ.LLLL\nJJJJJ.LLLL\nJJJJJ.LLLL" }, well: 1 } }
      - press: [rotate, drop]
      - run: { ms: 60 }
      - expect: { cells: { at: [6, 108], step: [6, 6], size: [10, 3], count: { F: 30 }, legend: { F: 0xffffff } } }
      - do: wait for the drawing
      - expect: { memory: { score: { word: 532 }, well: { grid: "..........\n..........\n..........\nI........." } } }

  - name: the last level comes after 140 rows
    steps:
      - set: { memory: { rows_cleared: { word: 139 }, level: { word: 14 } } }
      - call: { label: score_rows, args: [1] }
      - expect: { memory: { level: { word: 15 } } }

  - name: a new piece gets a whole delay before it falls
    steps:
      - run: { ms: 600 }
      - press: drop
      - run: { ms: 600 }
      - expect: { memory: { piece_y: { word: 0 } } }

  - name: a new game forgets the rows, the level and the bag
    steps:
      - run: { until: game_loop }
      - press: pause
      - set: { memory: { rows_cleared: { word: 25 }, level: { word: 3 }, bag_size: { word: 3 } } }
      - press: start
      - expect: { memory: { rows_cleared: { word: 0 }, level: { word: 1 }, bag_size: { word: 5 } } }

  - name: Caps Lock does no harm
    steps:
      - run: { until: game_loop }
      - type: A
      - do: wait for the drawing
      - expect: { memory: { piece_x: { word: 2 } } }

  - name: draw_text keeps the saved registers
    steps:
      - call: { label: draw_text, args: [73, 4, 1, next_text, 0xffffff] }
