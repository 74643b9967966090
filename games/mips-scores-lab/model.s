# Class scores: the model answer. handout.md says what each task must do.

        .data
ask_count:  .asciiz "How many scores? "
ask_score:  .asciiz "Score: "
say_sorted: .asciiz "Sorted:"
say_mean:   .asciiz "\nMean: "
            .align 2
scores:     .space 80               # Room for 20 words.

        .text
# Task 6: reads the scores, and prints them in order with their mean.
main:
        # Your code begins here.
        la    $a0, ask_count
        li    $v0, 4
        syscall
        li    $v0, 5
        syscall
        move  $s0, $v0              # $s0: how many scores there are.
        sll   $s1, $s0, 2           # $s1: how many bytes they take.
        li    $s2, 0                # $s2: the offset of the next one.
main_read:
        la    $a0, ask_score
        li    $v0, 4
        syscall
        li    $v0, 5
        syscall
        sw    $v0, scores($s2)
        addi  $s2, $s2, 4
        blt   $s2, $s1, main_read

        la    $a0, scores
        move  $a1, $s0
        jal   sort
        la    $a0, say_sorted
        li    $v0, 4
        syscall
        li    $s2, 0
main_print:
        li    $a0, ' '
        li    $v0, 11
        syscall
        lw    $a0, scores($s2)
        li    $v0, 1
        syscall
        addi  $s2, $s2, 4
        blt   $s2, $s1, main_print

        la    $a0, say_mean
        li    $v0, 4
        syscall
        la    $a0, scores
        move  $a1, $s0
        jal   mean
        mov.s $f12, $f0
        li    $v0, 2
        syscall
        # Your code ends here.
        li    $v0, 10
        syscall

# Task 1: changes the string at $a0 to capitals. $v0 is the number of letters that it changed.
shout:
        # Your code begins here.
        li    $v0, 0
shout_next:
        lbu   $t0, 0($a0)
        beqz  $t0, shout_done
        blt   $t0, 'a', shout_skip
        bgt   $t0, 'z', shout_skip
        addi  $t0, $t0, -32
        sb    $t0, 0($a0)
        addi  $v0, $v0, 1
shout_skip:
        addi  $a0, $a0, 1
        j     shout_next
shout_done:
        # Your code ends here.
        jr    $ra

# Task 2: $v0 is the sum of the $a1 words at $a0. It must be recursive.
total:
        # Your code begins here.
        li    $v0, 0
        beqz  $a1, total_done
        addi  $sp, $sp, -8
        sw    $ra, 0($sp)
        sw    $s0, 4($sp)
        lw    $s0, 0($a0)           # The first word must outlive the call for the rest.
        addi  $a0, $a0, 4
        addi  $a1, $a1, -1
        jal   total
        add   $v0, $v0, $s0
        lw    $s0, 4($sp)
        lw    $ra, 0($sp)
        addi  $sp, $sp, 8
total_done:
        # Your code ends here.
        jr    $ra

# Task 3: $f0 is the mean of the $a1 words at $a0. It must call total.
mean:
        # Your code begins here.
        addi  $sp, $sp, -8
        sw    $ra, 0($sp)
        sw    $a1, 4($sp)
        jal   total
        lw    $t0, 4($sp)
        mtc1  $v0, $f0
        mtc1  $t0, $f4
        cvt.s.w $f0, $f0
        cvt.s.w $f4, $f4
        div.s $f0, $f0, $f4
        lw    $ra, 0($sp)
        addi  $sp, $sp, 8
        # Your code ends here.
        jr    $ra

# Task 4: sorts the $a1 words at $a0, the smallest first.
sort:
        # Your code begins here.
        sll   $t0, $a1, 2
        add   $t0, $t0, $a0         # $t0: the end of the array.
        move  $t1, $a0              # $t1: the words up to this one are in order.
sort_next:
        addi  $t1, $t1, 4
        bge   $t1, $t0, sort_done
        lw    $t2, 0($t1)
        move  $t3, $t1              # $t3: the gap that $t2 will go into.
sort_shift:
        beq   $t3, $a0, sort_put
        lw    $t4, -4($t3)
        ble   $t4, $t2, sort_put
        sw    $t4, 0($t3)
        addi  $t3, $t3, -4
        j     sort_shift
sort_put:
        sw    $t2, 0($t3)
        j     sort_next
sort_done:
        # Your code ends here.
        jr    $ra

# Task 5: $v0 is $a0 + $a1 + $a2 + $a3 + 6 times the word at 0($sp). It may not multiply.
points:
        # Your code begins here.
        lw    $t0, 0($sp)
        sll   $v0, $t0, 1
        add   $v0, $v0, $t0
        sll   $v0, $v0, 1
        add   $v0, $v0, $a0
        add   $v0, $v0, $a1
        add   $v0, $v0, $a2
        add   $v0, $v0, $a3
        # Your code ends here.
        jr    $ra
