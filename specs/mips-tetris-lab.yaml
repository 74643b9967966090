# yaml-language-server: $schema=schema.json
#
# Marks the five tasks of games/mips-tetris-lab/handout.md. It uses only the labels and contracts that the handout
# gives, so it also marks work that was written on the COMP2611 course's own skeleton.
#
# - Its own program is the full game, which earns 100. A student's takes its place with `--program`.
# - Each task is called directly. Tasks 1 and 2 get a stand-in for Task 3 that agrees with the field, so they may call
#   it or check the field themselves.
# - Each scenario has a part that an empty task fails.
# - Only one scenario of each task looks at the saved registers; the others put them back before every call.
# - No position is tried that cannot arise in a game.
version: 1
extends: mips-tetris
# Each task is marked by its own scenarios, so a mistake in one must not cost the points of another.
always: []
title: Tetris lab
description: Five procedures of a MIPS Tetris, marked one by one out of 100.
options: { blocks: [5] }

# Failures draw the bytes of the field as digits, not in the letters that mips-tetris has for the screen.
legend: { "1": 1, "2": 2, "3": 3, "4": 4, "5": 5, "6": 6, "7": 7, "8": 8 }

setup:
  - run: { until: game_loop, ms: 1000 }

sequences:
  place:
    - set:
        registers:
          s0: current_block_id
          s1: block_x_loc
          s2: block_y_loc
          s3: block_mode
          s4: basic_matrix_bitmap
          s6: 2611
          sp: 0x7fffe000
        memory:
          current_block_id: { word: "${id}" }
          block_x_loc: { word: "${x}" }
          block_y_loc: { word: "${y}" }
          block_mode: { word: "${mode}" }

  moved:
    - expect:
        memory:
          block_x_loc: { word: "${new_x}" }
          block_y_loc: { word: "${y}" }
          block_mode: { word: "${mode}" }
          current_block_id: { word: "${id}" }

  turned:
    - expect:
        memory:
          block_mode: { word: "${new_mode}" }
          block_x_loc: { word: "${x}" }
          block_y_loc: { word: "${y}" }
          current_block_id: { word: "${id}" }

  before right:
    - do: place
    - stub:
        label: check_movement_valid
        returns: 1
        when: [{ args: ["${x} + 1", "${y}", "${mode}", "${id}"], returns: "${allowed}" }]

  right:
    - do: before right
    - call: { label: block_move_right, convention: false, ms: 50 }

  before rotate:
    - do: place
    - stub:
        label: check_movement_valid
        returns: 1
        when: [{ args: ["${x}", "${y}", "(${mode} + 1) % 4", "${id}"], returns: "${allowed}" }]

  rotate:
    - do: before rotate
    - call: { label: block_rotate, convention: false, ms: 50 }

  # Task 3 is asked about a position that the block is not yet in.
  before check:
    - do: { sequence: place, with: { x: 5, y: 1, mode: 0 } }

  check:
    - do: before check
    - call:
        label: check_movement_valid
        args: ["${x}", "${y}", "${mode}", "${id}"]
        returns: "${valid}"
        convention: false
        ms: 50

  fix:
    - do: place
    - call: { label: update_basic_matrix, args: ["${x}", "${y}", "${mode}", "${id}"], convention: false, ms: 50 }

  remove:
    - do: { sequence: place, with: { id: 5, x: 5, y: 1, mode: 0 } }
    - call: { label: process_full_row, args: ["${row}", 10], convention: false, ms: 250 }

  low pile:
    - set:
        memory:
          basic_matrix_bitmap + 10*17:
            grid: |
              1........1
              11..1..1.1
              1111111111
              .11.111.11
              1111.1111.

  high pile:
    - set:
        memory:
          basic_matrix_bitmap:
            grid: |
              111....111
              1.11111..1
              .1......1.
              ..1....1..
              ...1..1...
              ....11....
              1...1.....
              .1..1.....
              ..1.1.....
              ...11.....
              ....11....
              ....1.1...
              ....1..1..
              ....1...1.
              ....1....1
              11..1.....
              .11.1.....
              ..111.....
              ....111...
              ....1.11..
              ....1..111
              1111111111

scenarios:
  - name: adds 1 to block_x_loc when there is room
    task: &task1 Task 1 (move right)
    points: 5
    steps:
      - repeat:
          cases:
            - { id: 5, x: 4, y: 10, mode: 2, allowed: 1, new_x: 5 }
            - { id: 5, x: 0, y: 21, mode: 3, allowed: 1, new_x: 1 }
            - { id: 0, x: 4, y: 1, mode: 0, allowed: 1, new_x: 5 }
          steps:
            - do: right
            - do: moved
      - expect: { memory: &empty { basic_matrix_bitmap: { byte: 0, count: 220 } } }

  - name: shows the moved block with syscall 104
    task: *task1
    points: 2
    steps:
      - do: { sequence: right, with: { id: 5, x: 6, y: 12, mode: 3, allowed: 1 } }
      - expect: { calls: { contains: [[104, 7, 12, 3]], never: [103, 105, 106, 107] } }

  - name: goes up to the right wall, and no further
    task: *task1
    points: 3
    steps:
      - repeat:
          cases:
            - { id: 5, x: 7, y: 10, mode: 0, allowed: 1, new_x: 8 }
            - { id: 5, x: 8, y: 10, mode: 0, allowed: 0, new_x: 8 }
            - { id: 5, x: 8, y: 10, mode: 1, allowed: 1, new_x: 9 }
            - { id: 5, x: 9, y: 10, mode: 1, allowed: 0, new_x: 9 }
            - { id: 0, x: 7, y: 10, mode: 0, allowed: 0, new_x: 7 }
          steps: &moves
            - do: right
            - do: moved
            # A refused move may call 104 or not, but must not show the block where it is not.
            - expect: { calls: { never: [[104, { not: "${new_x}" }], 103, 105, 106, 107] } }

  - name: goes up to a fixed square, and no further
    task: *task1
    points: 3
    steps:
      - set: { memory: { basic_matrix_bitmap + 10*20 + 6: 1, basic_matrix_bitmap + 10*21 + 6: 1 } }
      - repeat:
          cases:
            - { id: 5, x: 3, y: 21, mode: 2, allowed: 1, new_x: 4 }
            - { id: 5, x: 4, y: 21, mode: 2, allowed: 0, new_x: 4 }
            - { id: 5, x: 4, y: 20, mode: 2, allowed: 1, new_x: 5 }
            - { id: 5, x: 5, y: 20, mode: 2, allowed: 0, new_x: 5 }
          steps: *moves

  - name: moves, and keeps $s0-$s4, $s6 and $sp
    task: *task1
    points: 2
    steps:
      - repeat:
          cases:
            - { id: 5, x: 8, y: 10, mode: 0, allowed: 0 }
            - { id: 5, x: 4, y: 10, mode: 0, allowed: 1 }
          steps:
            - do: before right
            - call: { label: block_move_right, convention: false, keeps: &kept [s0, s1, s2, s3, s4, s6, sp], ms: 50 }
      - expect: { memory: { block_x_loc: { word: 5 } } }

  - name: adds 1 to block_mode when there is room
    task: &task2 Task 2 (rotate)
    points: 4
    steps:
      - repeat:
          cases:
            - { id: 5, x: 4, y: 10, mode: 0, allowed: 1, new_mode: 1 }
            - { id: 5, x: 4, y: 10, mode: 1, allowed: 1, new_mode: 2 }
            - { id: 5, x: 4, y: 10, mode: 2, allowed: 1, new_mode: 3 }
            - { id: 1, x: 7, y: 21, mode: 0, allowed: 1, new_mode: 1 }
          steps: &turns
            - do: rotate
            - do: turned
      - expect: { memory: *empty }

  - name: goes from mode 3 back to mode 0
    task: *task2
    points: 2
    steps:
      - repeat: { cases: [{ id: 5, x: 4, y: 10, mode: 3, allowed: 1, new_mode: 0 }], steps: *turns }

  - name: shows the turned block with syscall 104
    task: *task2
    points: 2
    steps:
      - do: { sequence: rotate, with: { id: 5, x: 6, y: 12, mode: 2, allowed: 1 } }
      - expect: { calls: { contains: [[104, 6, 12, 3]], never: [103, 105, 106, 107] } }

  - name: turns near a wall, the top or the floor only if the block fits
    task: *task2
    points: 3
    steps:
      - repeat:
          cases:
            - { id: 5, x: 8, y: 10, mode: 1, allowed: 1, new_mode: 2 }
            - { id: 5, x: 9, y: 10, mode: 1, allowed: 0, new_mode: 1 }
            - { id: 5, x: 1, y: 10, mode: 3, allowed: 1, new_mode: 0 }
            - { id: 5, x: 0, y: 10, mode: 3, allowed: 0, new_mode: 3 }
            - { id: 5, x: 5, y: 2, mode: 0, allowed: 1, new_mode: 1 }
            - { id: 5, x: 5, y: 1, mode: 0, allowed: 0, new_mode: 0 }
            - { id: 0, x: 4, y: 20, mode: 0, allowed: 1, new_mode: 1 }
            - { id: 0, x: 4, y: 21, mode: 0, allowed: 0, new_mode: 0 }
          steps: &tries
            - do: rotate
            - do: turned
            - expect: { calls: { never: [[104, "?", "?", { not: "${new_mode}" }], 103, 105, 106, 107] } }

  - name: turns near a fixed square only if the block fits
    task: *task2
    points: 2
    steps:
      - set: { memory: { basic_matrix_bitmap + 10*20 + 6: 1, basic_matrix_bitmap + 10*21 + 6: 1 } }
      - repeat:
          cases:
            - { id: 5, x: 4, y: 21, mode: 1, allowed: 1, new_mode: 2 }
            - { id: 5, x: 5, y: 21, mode: 1, allowed: 0, new_mode: 1 }
          steps: *tries

  - name: turns, and keeps $s0-$s4, $s6 and $sp
    task: *task2
    points: 2
    steps:
      - repeat:
          cases:
            - { id: 5, x: 9, y: 10, mode: 1, allowed: 0 }
            - { id: 5, x: 4, y: 10, mode: 3, allowed: 1 }
            - { id: 5, x: 4, y: 10, mode: 1, allowed: 1 }
          steps:
            - do: before rotate
            - call: { label: block_rotate, convention: false, keeps: *kept, ms: 50 }
      - expect: { memory: { block_mode: { word: 2 } } }

  - name: returns 0 if any of the four squares is on a fixed one, else 1
    task: &task3 Task 3 (check a position)
    points: 6
    steps:
      - set: { memory: { basic_matrix_bitmap + 10*15 + 4: 1 } }
      - repeat:
          cases:
            - { id: 5, x: 6, y: 15, mode: 0, valid: 1 }
            - { id: 5, x: 5, y: 15, mode: 0, valid: 0 }
            - { id: 5, x: 4, y: 15, mode: 0, valid: 0 }
            - { id: 5, x: 3, y: 15, mode: 0, valid: 0 }
            - { id: 5, x: 2, y: 15, mode: 0, valid: 1 }
            - { id: 5, x: 4, y: 16, mode: 0, valid: 0 }
            - { id: 5, x: 5, y: 16, mode: 0, valid: 1 }
            - { id: 5, x: 4, y: 14, mode: 0, valid: 1 }
          steps: [do: check]

  - name: allows column 0, and refuses column -1
    task: *task3
    points: 4
    steps:
      - repeat:
          cases:
            - { id: 5, x: 1, y: 10, mode: 0, valid: 1 }
            - { id: 5, x: 0, y: 10, mode: 0, valid: 0 }
            - { id: 5, x: 0, y: 10, mode: 3, valid: 1 }
            - { id: 5, x: -1, y: 10, mode: 3, valid: 0 }
          steps: [do: check]

  - name: allows column 9, and refuses column 10
    task: *task3
    points: 4
    steps:
      - repeat:
          cases:
            - { id: 0, x: 7, y: 10, mode: 0, valid: 1 }
            - { id: 0, x: 8, y: 10, mode: 0, valid: 0 }
            - { id: 5, x: 9, y: 10, mode: 1, valid: 1 }
            - { id: 5, x: 10, y: 10, mode: 1, valid: 0 }
          steps: [do: check]

  - name: allows row 21, and refuses the floor
    task: *task3
    points: 3
    steps:
      - repeat:
          cases:
            - { id: 5, x: 8, y: 21, mode: 0, valid: 1 }
            - { id: 5, x: 8, y: 22, mode: 0, valid: 0 }
            - { id: 0, x: 0, y: 20, mode: 1, valid: 1 }
            - { id: 0, x: 0, y: 21, mode: 1, valid: 0 }
          steps: [do: check]

  - name: allows row 0, and refuses row -1
    task: *task3
    points: 3
    steps:
      - repeat:
          cases:
            - { id: 5, x: 5, y: 2, mode: 1, valid: 1 }
            - { id: 5, x: 5, y: 1, mode: 1, valid: 0 }
            - { id: 0, x: 0, y: 2, mode: 1, valid: 1 }
            - { id: 0, x: 0, y: 1, mode: 1, valid: 0 }
            - { id: 0, x: 8, y: 1, mode: 1, valid: 0 }
          steps: [do: check]

  - name: fits every block, in every mode, into a hole of its own shape only
    task: *task3
    points: 4
    steps:
      - set: { memory: { basic_matrix_bitmap + 10*7: { byte: 1, count: 150 } } }
      - repeat:
          # Four rows of four, with the block's (x, y) in the second column of the third row.
          cases: &shapes
            - { id: 0, mode: 0, shape: "....\n....\n1111\n...." }
            - { id: 0, mode: 1, shape: ".1..\n.1..\n.1..\n.1.." }
            - { id: 0, mode: 2, shape: "....\n....\n1111\n...." }
            - { id: 0, mode: 3, shape: ".1..\n.1..\n.1..\n.1.." }
            - { id: 1, mode: 0, shape: "....\n1...\n111.\n...." }
            - { id: 1, mode: 1, shape: ".1..\n.1..\n11..\n...." }
            - { id: 1, mode: 2, shape: "....\n111.\n..1.\n...." }
            - { id: 1, mode: 3, shape: ".11.\n.1..\n.1..\n...." }
            - { id: 2, mode: 0, shape: "....\n..1.\n111.\n...." }
            - { id: 2, mode: 1, shape: "11..\n.1..\n.1..\n...." }
            - { id: 2, mode: 2, shape: "....\n111.\n1...\n...." }
            - { id: 2, mode: 3, shape: ".1..\n.1..\n.11.\n...." }
            - { id: 3, mode: 0, shape: "....\n.11.\n.11.\n...." }
            - { id: 3, mode: 1, shape: "....\n.11.\n.11.\n...." }
            - { id: 3, mode: 2, shape: "....\n.11.\n.11.\n...." }
            - { id: 3, mode: 3, shape: "....\n.11.\n.11.\n...." }
            - { id: 4, mode: 0, shape: "....\n.11.\n11..\n...." }
            - { id: 4, mode: 1, shape: "1...\n11..\n.1..\n...." }
            - { id: 4, mode: 2, shape: "....\n.11.\n11..\n...." }
            - { id: 4, mode: 3, shape: "1...\n11..\n.1..\n...." }
            - { id: 5, mode: 0, shape: "....\n.1..\n111.\n...." }
            - { id: 5, mode: 1, shape: ".1..\n11..\n.1..\n...." }
            - { id: 5, mode: 2, shape: "....\n111.\n.1..\n...." }
            - { id: 5, mode: 3, shape: ".1..\n.11.\n.1..\n...." }
            - { id: 6, mode: 0, shape: "....\n11..\n.11.\n...." }
            - { id: 6, mode: 1, shape: "..1.\n.11.\n.1..\n...." }
            - { id: 6, mode: 2, shape: "....\n11..\n.11.\n...." }
            - { id: 6, mode: 3, shape: "..1.\n.11.\n.1..\n...." }
          steps:
            - set:
                memory:
                  basic_matrix_bitmap + 10*8 + 3: { grid: "${shape}", stride: 10, legend: { "1": 0, .: 1 } }
            - do: { sequence: check, with: { x: 4, y: 10, valid: 1 } }
      - do: { sequence: check, with: { id: 6, x: 4, y: 10, mode: 0, valid: 0 } }

  - name: answers, and keeps $a0 and $a1 for its caller
    task: *task3
    points: 3
    steps:
      - set: { memory: { basic_matrix_bitmap + 10*15 + 4: 1 } }
      - repeat:
          # Every way out of the procedure.
          cases: &exits
            - { id: 5, x: 7, y: 10, mode: 2 }
            - { id: 5, x: 0, y: 10, mode: 0 }
            - { id: 5, x: 9, y: 10, mode: 0 }
            - { id: 5, x: 5, y: 1, mode: 1 }
            - { id: 5, x: 5, y: 22, mode: 0 }
            - { id: 5, x: 4, y: 15, mode: 0 }
          steps:
            - do: before check
            - call:
                label: check_movement_valid
                args: ["${x}", "${y}", "${mode}", "${id}"]
                convention: false
                keeps: [a0, a1]
                ms: 50
      - do: &refuses { sequence: check, with: { id: 5, x: 4, y: 15, mode: 0, valid: 0 } }

  - name: answers, and keeps $s0-$s4, $s6, $sp, the block and the field
    task: *task3
    points: 3
    steps:
      - set: { memory: { basic_matrix_bitmap + 10*15 + 4: 1 } }
      - repeat:
          cases: *exits
          steps:
            - do: before check
            - call:
                label: check_movement_valid
                args: ["${x}", "${y}", "${mode}", "${id}"]
                convention: false
                keeps: *kept
                ms: 50
            - expect:
                memory: { block_x_loc: { word: 5 }, block_y_loc: { word: 1 }, block_mode: { word: 0 } }
                calls: { never: [103, 105, 106, 107] }
      - expect:
          memory:
            basic_matrix_bitmap: { byte: 0, count: 154 }
            basic_matrix_bitmap + 155: { byte: 0, count: 65 }
      - do: *refuses

  - name: puts 1 in the four bytes of every block, in every mode
    task: &task4 Task 4 (fix the block)
    points: 5
    steps:
      - repeat:
          cases: *shapes
          steps:
            - set: { memory: { basic_matrix_bitmap + 10*8: { byte: 0, count: 40 } } }
            - do: { sequence: fix, with: { x: 4, y: 10 } }
            - expect:
                memory:
                  basic_matrix_bitmap + 10*8 + 3: { grid: "${shape}", stride: 10 }

  - name: fills the corners, and changes no other byte of the field
    task: *task4
    points: 3
    steps:
      - do: { sequence: fix, with: { id: 5, x: 1, y: 21, mode: 0 } }
      - do: { sequence: fix, with: { id: 5, x: 9, y: 21, mode: 1 } }
      - do: { sequence: fix, with: { id: 5, x: 3, y: 21, mode: 2 } }
      - expect:
          memory:
            basic_matrix_bitmap + 10*18:
              grid: |
                ..........
                .........#
                .####...##
                ####.....#
                1111111111
            basic_matrix_bitmap: { byte: 0, count: 180 }

  - name: adds to a byte that is already 1, which is how a game is lost
    task: *task4
    points: 3
    steps:
      - set: { memory: { basic_matrix_bitmap: { grid: ".....1....\n.....11..." } } }
      - do: { sequence: fix, with: { id: 5, x: 5, y: 1, mode: 0 } }
      - expect:
          memory:
            basic_matrix_bitmap:
              grid: |
                .....2....
                ....122...

  - name: fixes the block, and tells the host once with syscall 105
    task: *task4
    points: 2
    steps:
      - do: { sequence: fix, with: { id: 5, x: 6, y: 21, mode: 3 } }
      - expect:
          calls: { equals: [[105, 6, 21, 3]], among: [103, 105, 106, 107] }
          memory: { basic_matrix_bitmap + 10*21 + 6: { min: 1 } }

  - name: fixes the block, and keeps $s0-$s4, $s6 and $sp
    task: *task4
    points: 2
    steps:
      - do: { sequence: place, with: { id: 5, x: 4, y: 21, mode: 0 } }
      - call: { label: update_basic_matrix, args: [4, 21, 0, 5], convention: false, keeps: *kept, ms: 50 }
      - expect: { memory: { basic_matrix_bitmap + 10*21 + 4: { min: 1 } } }

  - name: moves the rows above the bottom row down one
    task: &task5 Task 5 (remove a row)
    points: 7
    steps:
      - set:
          memory:
            basic_matrix_bitmap + 10*18:
              grid: |
                ....1....1
                1...11...1
                11.1111.11
                1111111111
      - do: { sequence: remove, with: { row: 21 } }
      - expect:
          memory:
            basic_matrix_bitmap + 10*17:
              grid: |
                ..........
                ..........
                ....1....1
                1...11...1
                11.1111.11
                1111111111

  - name: removes a row from the middle, and leaves the rows below alone
    task: *task5
    points: 4
    steps:
      - do: low pile
      - do: { sequence: remove, with: { row: 19 } }
      - expect:
          memory:
            basic_matrix_bitmap + 10*17:
              grid: |
                ..........
                1........1
                11..1..1.1
                .11.111.11
                1111.1111.
                1111111111

  - name: moves every row of a high pile, row 0 included
    task: *task5
    points: 4
    steps:
      - do: high pile
      - do: { sequence: remove, with: { row: 21 } }
      - expect:
          memory:
            basic_matrix_bitmap:
              grid: |
                ??????????
                111....111
                1.11111..1
                .1......1.
                ..1....1..
                ...1..1...
                ....11....
                1...1.....
                .1..1.....
                ..1.1.....
                ...11.....
                ....11....
                ....1.1...
                ....1..1..
                ....1...1.
                ....1....1
                11..1.....
                .11.1.....
                ..111.....
                ....111...
                ....1.11..
                ....1..111

  - name: empties row 0, and writes nothing above it
    task: *task5
    points: 3
    steps:
      - repeat:
          cases: [{ top: "111111111." }, { top: ".111111111" }]
          steps:
            - do: high pile
            - set: { memory: { basic_matrix_bitmap: { grid: "${top}" } } }
            - do: { sequence: remove, with: { row: 21 } }
            - expect:
                memory:
                  basic_matrix_bitmap: { grid: ".........." }
                  matrix_size: { word: [10, 23] }

  - name: tells the host the row once, with syscall 107
    task: *task5
    points: 3
    steps:
      - do: low pile
      - do: { sequence: remove, with: { row: 19 } }
      - expect: { calls: { equals: [[107, 19]], among: [103, 105, 106, 107] } }

  - name: plays sound 2 with action 0, with syscall 102
    task: *task5
    points: 2
    steps:
      - do: low pile
      - do: { sequence: remove, with: { row: 19 } }
      - expect: { calls: [[102, 2, 0]] }

  - name: removes the row, and keeps $s0-$s4, $s6 and $sp
    task: *task5
    points: 2
    steps:
      - do: low pile
      - do: { sequence: place, with: { id: 5, x: 5, y: 1, mode: 0 } }
      - call: { label: process_full_row, args: [19, 10], convention: false, keeps: *kept, ms: 250 }
      - expect: { memory: { basic_matrix_bitmap + 10*19: { grid: "??..?..?.?" } } }
