# Class scores: write your answers in this file. handout.md says what each task must do.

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

        # Your code ends here.
        li    $v0, 10
        syscall

# Task 1: changes the string at $a0 to capitals. $v0 is the number of letters that it changed.
shout:
        # Your code begins here.

        # Your code ends here.
        jr    $ra

# Task 2: $v0 is the sum of the $a1 words at $a0. It must be recursive.
total:
        # Your code begins here.

        # Your code ends here.
        jr    $ra

# Task 3: $f0 is the mean of the $a1 words at $a0. It must call total.
mean:
        # Your code begins here.

        # Your code ends here.
        jr    $ra

# Task 4: sorts the $a1 words at $a0, the smallest first.
sort:
        # Your code begins here.

        # Your code ends here.
        jr    $ra

# Task 5: $v0 is $a0 + $a1 + $a2 + $a3 + 6 times the word at 0($sp). It may not multiply.
points:
        # Your code begins here.

        # Your code ends here.
        jr    $ra
