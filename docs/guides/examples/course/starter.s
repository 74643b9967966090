# $v0 becomes the largest of the $a1 words at $a0. There is at least one word.
largest:
        # Write your code here.
        jr    $ra
