largest:
        lw    $v0, 0($a0)
        ret
