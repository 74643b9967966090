# yaml-language-server: $schema=schema.json
version: 1
title: MIPS Tetris
description: A course project in MIPS assembly, after the design of HKUST COMP2611. The host only draws and plays sounds.
machine: mips
program: ../games/mips-tetris/tetris.s
options: { host: tetris }

original:
  credit: charlieop's solution to the HKUST COMP2611 project, on the course's skeleton
  address: https://raw.githubusercontent.com/charlieop/COMP2611_Tetris/HEAD/Tetris.s
  sha256: d72b583c5a1125b5a1c70f90656965279f20517d3a1889dff6a70138c63d7d61

# The game reads one key in each 50 ms turn, and the keyboard has no queue.
controls:
  left: { key: a, hold: 60 }
  right: { key: d, hold: 60 }
  down: { key: s, hold: 60 }
  rotate: { key: w, hold: 60 }
  pause: { key: p, hold: 60 }

# O is a square of the falling block, X a fixed one, and = the floor.
legend:
  O: { min: 16 }
  X: { min: 1, max: 7 }
  "=": { oneOf: [8] }

# The rules are checked while the program sleeps between two turns, in syscall 32.
always:
  # For any program on the course's skeleton. The field changes only by `s` or gravity, and a new block then appears.
  - when:
      defines: [input_key, auto_down_count, game_status, block_y_loc, basic_matrix_bitmap]
      that: "$v0 == 32 && [game_status] == 0 && [block_y_loc] <= 2 && ([input_key] == 's' || [auto_down_count] == 0)"
    all:
      - rule: one block at most is fixed on each square
        memory: { basic_matrix_bitmap: { byte: { max: 1 }, count: 220 } }
      - rule: the floor stays
        memory: { basic_matrix_bitmap + 220: { byte: 1, count: 10 } }
      - rule: the screen shows the field and one falling block
        cells: { size: [10, 22], shows: basic_matrix_bitmap, besides: { max: 4 } }
      - rule: no full row is left
        cells: { lacks: XXXXXXXXXX }
  - when:
      defines: [input_key, game_status, current_block_id, block_x_loc, block_y_loc, block_mode]
      that: "$v0 == 32 && [input_key] != 0 && [game_status] == 0"
    all:
      - rule: the block has a kind, a mode and a place in the field
        that: "[current_block_id] < 7 && [block_mode] < 4 && [block_x_loc] < 10 && [block_y_loc] < 22"
      - rule: all of the falling block is in the field
        when: { that: "[block_x_loc] < 2 || [block_x_loc] > 7 || [block_y_loc] < 2 || [block_y_loc] > 20" }
        cells: { size: [10, 22], count: { O: 4 } }
      # The skeleton may use these registers while it sleeps. Our program, which has `nap_sleep`, does not.
      - rule: every procedure keeps the stack and the pointers
        when: { defines: nap_sleep, that: "pc == nap_sleep + 8" }
        that: "$sp == 0x7fffeffc - 8 && $s0 == current_block_id && $s1 == block_x_loc && $s2 == block_y_loc && $s3 == block_mode"

sequences:
  # With gravity paused only the keys move the block, so nothing depends on timing.
  start paused:
    - run: { ms: 100 }
    - press: pause
  # A block appears in row 1, so it is fixed on the floor by the 21st press.
  drop:
    - press: { key: down, times: 21 }
  # Two flat I blocks fill columns 0 to 7 of the lowest free row.
  eight squares:
    - press: { key: left, times: 3 }
    - press: { key: down, times: "${presses}" }
    - press: right
    - press: { key: down, times: "${presses}" }

# Block ids: 0 I, 1 J, 2 L, 3 O, 4 S, 5 T, 6 Z.
scenarios:
  - name: starts with an empty field, a floor and music
    tags: [rules]
    steps:
      - run: { ms: 100 }
      - expect:
          status: running
          text: SCORE 0
          sounds: [music]
          cells: [{ count: { X: 0, O: 4 } }, { at: [0, 22], grid: "==========" }]
          memory: { matrix_size: { word: [10, 23] }, basic_matrix_bitmap: { byte: 0, count: 220 } }

  - name: ${block} starts in its own column
    tags: [rules]
    options: { blocks: ["${id}"] }
    cases:
      - { block: I, id: 0, upper: "..........", lower: "...OOOO..." }
      - { block: J, id: 1, upper: "....O.....", lower: "....OOO..." }
      - { block: L, id: 2, upper: ".....O....", lower: "...OOO...." }
      - { block: O, id: 3, upper: "....OO....", lower: "....OO...." }
      - { block: S, id: 4, upper: ".....OO...", lower: "....OO...." }
      - { block: T, id: 5, upper: ".....O....", lower: "....OOO..." }
      - { block: Z, id: 6, upper: ".....OO...", lower: "......OO.." }
    steps:
      - do: start paused
      - press: down
      - expect: { cells: { at: [0, 1], grid: "${upper}\n${lower}" } }

  - name: moves left, right and down, with a sound
    tags: [rules]
    options: { blocks: [5] }
    steps:
      - do: start paused
      - expect: { sounds: [key] }
      - press: left
      - expect: { sounds: [key], cells: { grid: "....O.....\n...OOO....\n.........." } }
      - press: [right, right, down]
      - expect:
          cells: { grid: "..........\n......O...\n.....OOO.." }
          memory: { block_x_loc: { word: 6 }, block_y_loc: { word: 2 } }

  - name: stops at both walls
    tags: [rules]
    options: { blocks: [0] }
    steps:
      - do: start paused
      - press: [down, down]
      - press: { key: left, times: 6 }
      - expect: { cells: { at: [0, 3], grid: "OOOO......" }, memory: { block_x_loc: { word: 1 } } }
      - press: { key: right, times: 9 }
      - expect: { cells: { at: [0, 3], grid: "......OOOO" }, memory: { block_x_loc: { word: 7 } } }

  - name: rotates through four modes and back
    tags: [rules]
    options: { blocks: [5] }
    steps:
      - do: start paused
      - press: down
      - repeat:
          cases:
            - { mode: 1, shape: ".O.\nOO.\n.O." }
            - { mode: 2, shape: "...\nOOO\n.O." }
            - { mode: 3, shape: ".O.\n.OO\n.O." }
            - { mode: 0, shape: "...\n.O.\nOOO" }
          steps:
            - press: rotate
            - expect: { cells: { at: [4, 0], grid: "${shape}" }, memory: { block_mode: { word: "${mode}" } } }

  - name: does not rotate through the ceiling or a wall
    tags: [rules]
    options: { blocks: [0] }
    steps:
      - do: start paused
      - press: rotate
      - expect: { memory: { block_mode: { word: 0 } } }
      - press: [down, rotate, left, left, left, left, rotate]
      - expect: { cells: { grid: "O.\nO.\nO.\nO.\n.." }, memory: { block_mode: { word: 1 } } }

  - name: falls about a row a second
    tags: [rules]
    steps:
      - run: { ms: 500 }
      - expect: { memory: { block_y_loc: { word: 1 } } }
      - run: { ms: 5000 }
      - expect: { memory: { block_y_loc: { word: { min: 5, max: 7 } } } }

  - name: pause stops gravity until it is pressed again
    tags: [rules]
    steps:
      - do: start paused
      - remember: paused
      - run: { ms: 5000 }
      - expect: { cells: { like: paused }, memory: { game_pause: { word: 1 }, block_y_loc: { word: 1 } } }
      - press: pause
      - run: { until: { memory: { block_y_loc: { word: 2 } } }, ms: 1500 }

  - name: lands on the floor and on other blocks
    tags: [rules]
    options: { blocks: [3, 0, 5] }
    steps:
      - do: start paused
      - do: drop
      - press: { key: down, times: 19 }
      - expect:
          cells:
            at: [0, 18]
            grid: &stack |
              ..........
              ...####...
              ....##....
              ....##....
              ##########
          memory:
            basic_matrix_bitmap + 180: { grid: *stack }
            current_block_id: { word: 5 }

  - name: counts each square of a turned block once, when it is fixed
    tags: [rules]
    options: { blocks: [5, 3] }
    steps:
      - do: start paused
      - press: [down, rotate]
      - do: drop
      - expect:
          memory:
            basic_matrix_bitmap + 190: { byte: [0, 0, 0, 0, 0, 1, 0, 0, 0, 0] }
            basic_matrix_bitmap + 200: { byte: [0, 0, 0, 0, 1, 1, 0, 0, 0, 0] }
            basic_matrix_bitmap + 210: { byte: [0, 0, 0, 0, 0, 1, 0, 0, 0, 0] }

  - name: fixes ${block} in each of its modes, with a 1 for each square
    tags: [rules]
    options: { blocks: ["${id}", "${id}", "${id}", "${id}", "${id}"] }
    cases:
      - { block: I, id: 0 }
      - { block: J, id: 1 }
      - { block: L, id: 2 }
      - { block: O, id: 3 }
      - { block: S, id: 4 }
      - { block: T, id: 5 }
      - { block: Z, id: 6 }
    steps:
      - do: start paused
      # A press that is left over lowers the next block, which does no harm.
      - repeat:
          cases: [{ turns: 1, rows: 19 }, { turns: 2, rows: 18 }, { turns: 3, rows: 16 }, { turns: 4, rows: 13 }]
          steps:
            - press: [down, down]
            - press: { key: rotate, times: "${turns}" }
            - press: { key: down, times: "${rows}" }
      - expect:
          cells:
            [{ count: { X: 16 } }, { size: [10, 22], shows: basic_matrix_bitmap, legend: { "#": { min: 1, max: 7 } } }]
          memory: { basic_matrix_bitmap: { byte: { max: 1 }, count: 220 } }

  - name: lands by gravity alone, and plays on
    tags: [rules]
    options: { blocks: [3, 5] }
    steps:
      - run: { ms: 24000 }
      - expect:
          cells: { at: [4, 20], grid: "XX\nXX" }
          memory: { current_block_id: { word: 5 }, block_y_loc: { word: { min: 2, max: 5 } } }

  - name: a turned block keeps its mode as it moves
    tags: [rules]
    options: { blocks: [1] }
    steps:
      - do: start paused
      - press: [down, rotate, left]
      - expect: { cells: { at: [2, 0], grid: "..O.\n..O.\n.OO." } }
      - press: right
      - expect: { cells: { at: [3, 0], grid: "..O.\n..O.\n.OO." } }
      - press: down
      - expect: { cells: { at: [3, 1], grid: "..O.\n..O.\n.OO." } }

  - name: does not move sideways into a fixed block
    tags: [rules]
    options: { blocks: [3, 3] }
    steps:
      - do: start paused
      - do: drop
      - press: [left, left]
      - press: { key: down, times: 20 }
      - press: right
      - expect: { cells: { at: [0, 20], grid: "..OOXX....\n..OOXX...." } }

  - name: clears a full row, scores, and moves the rest down
    tags: [rules]
    options: { blocks: [0, 0, 3, 5] }
    steps:
      - do: start paused
      - do: { sequence: eight squares, with: { presses: 21 } }
      - expect: { text: SCORE 0, sounds: { never: [row] } }
      - press: { key: right, times: 4 }
      - do: drop
      - expect:
          text: SCORE 1
          cells: { at: [0, 20], grid: "..........\n........XX\n==========" }
          memory: { basic_matrix_bitmap + 200: { grid: "..........\n........##\n##########" } }

  - name: clears two rows at once
    tags: [rules]
    options: { blocks: [0, 0, 0, 0, 3, 5] }
    steps:
      - do: start paused
      - do: { sequence: eight squares, with: { presses: 21 } }
      - do: { sequence: eight squares, with: { presses: 20 } }
      - press: { key: right, times: 4 }
      - do: drop
      - expect:
          text: SCORE 2
          cells: { count: { X: 0 } }
          memory: { basic_matrix_bitmap: { byte: 0, count: 220 } }

  - name: ends when a block has no room to appear
    tags: [rules]
    options: { blocks: [3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3] }
    steps:
      - do: start paused
      # Eleven squares reach the top after 21 + 19 + ... + 1 presses.
      - press: { key: down, times: 121 }
      - expect: { status: running, not: { text: GAME OVER } }
      - press: down
      - run: { until: { status: exited }, ms: 1000 }
      - expect: { text: GAME OVER, sounds: [loss], exitCode: 0, memory: { game_status: { word: 1 } } }

  - name: calls the host in the course's order for a cleared row
    options: { blocks: [0, 0, 3, 5] }
    steps:
      - do: start paused
      - do: { sequence: eight squares, with: { presses: 21 } }
      - press: { key: right, times: 4 }
      - press: { key: down, times: 20 }
      - expect: { calls: [100] }
      - press: down
      - expect:
          sounds: [key, row]
          calls:
            among: [102, 103, 104, 105, 107]
            equals: [[102, 1, 0], [105, 8, 21, 0], [107, 21], [102, 2, 0], 103, [104, 5, 1, 0]]

  - name: gravity acts on every 20th turn of 50 ms
    steps:
      - run: { ms: 9925 }
      - expect: { memory: { block_y_loc: { word: 10 } } }
      - run: { ms: 75 }
      - expect: { memory: { block_y_loc: { word: 11 } } }

  - name: ${key} makes the key sound, shows the block and redraws
    options: { blocks: [5] }
    cases:
      - { key: left, shown: [104, 4, 2, 0] }
      - { key: right, shown: [104, 6, 2, 0] }
      - { key: down, shown: [104, 5, 3, 0] }
      - { key: rotate, shown: [104, 5, 2, 1] }
    steps:
      - do: start paused
      - press: down
      - run: { until: game_loop }
      - expect: { calls: [100, [102, 0, 1]] }
      - hold: "${key}"
      - run: { until: game_loop }
      - expect: { calls: { among: [101, 102, 104], equals: [[102, 1, 0], "${shown}", 101, 101] } }

  - name: calls the host in the course's order when the game is lost
    options: { blocks: [3, 3] }
    steps:
      - run: { until: game_loop }
      - set: { memory: { basic_matrix_bitmap + 14: { grid: "1.\n1.", stride: 10 } } }
      - expect: { calls: [100] }
      - hold: down
      - run: { until: { status: exited }, ms: 200 }
      - expect:
          memory: { basic_matrix_bitmap + 4: { grid: "11\n21", stride: 10 } }
          calls:
            among: [101, 102, 103, 104, 105, 106]
            equals: [[102, 1, 0], [105, 4, 1, 0], [104, 4, 1, 0], 101, 101, 106, 101, [102, 3, 0], [102, 0, 2]]

  - name: clearing a row empties all of the top one
    always: []
    steps:
      - run: { until: game_loop }
      - set: { memory: { basic_matrix_bitmap: { grid: "111111111.\n.111111111\n1111111111\n1........." } } }
      - call: { label: check_full_row }
      - expect: { memory: { basic_matrix_bitmap: { grid: "..........\n111111111.\n.111111111\n1........." } } }

  - name: a key with no meaning does nothing
    steps:
      - do: start paused
      - expect: { sounds: [key] }
      - press: { key: x, hold: 60 }
      - expect: { sounds: { never: [key] }, memory: { game_pause: { word: 1 } } }

  - name: a 2 in square ${square} of the field gives check_game_over ${lost}
    always: []
    cases: [{ square: 0, lost: 1 }, { square: 5, lost: 1 }, { square: 19, lost: 1 }, { square: 20, lost: 0 }]
    steps:
      - run: { until: game_loop }
      - set: { memory: { "basic_matrix_bitmap + ${square}": 2 } }
      - call: { label: check_game_over, returns: "${lost}" }

  - name: check_movement_valid answers exactly 1 or 0
    steps:
      - run: { until: game_loop }
      - call: { label: check_movement_valid, args: [4, 10, 0, 3], returns: 1 }
      - call: { label: check_movement_valid, args: [4, 22, 0, 3], returns: 0 }

  - name: a square turns in the corner, where other blocks could not
    options: { blocks: [3] }
    steps:
      - do: start paused
      - press: { key: left, times: 4 }
      - press: rotate
      - expect: { memory: { block_mode: { word: 1 } } }

  - name: the top row can be cleared too
    always: []
    steps:
      - run: { until: game_loop }
      - set: { memory: { basic_matrix_bitmap: { grid: "1111111111" } } }
      - call: check_full_row
      - expect: { memory: { basic_matrix_bitmap: { byte: 0, count: 10 } } }
