# Insertion sort of `count` bytes, smallest first.
# Each value in turn sinks through the sorted ones
# before it.

main:   la    a0, values
        lhu   a1, count
        add   a1, a1, a0     # where they end
        addi  t0, a0, 1      # the first unsorted one
        bgeu  t0, a1, done
insert: lbu   t2, 0(t0)
        mv    t1, t0         # the gap that it leaves
look:   lbu   t3, -1(t1)
        bleu  t3, t2, place  # BGEU, the other way round
shift:  sb    t3, 0(t1)      # a larger one moves up
        addi  t1, t1, -1
        bne   t1, a0, look
place:  sb    t2, 0(t1)
        addi  t0, t0, 1
        bne   t0, a1, insert
done:   li    a7, 10         # exit
        ecall

        .data
count:  .half 0
values: .space 255
