        device zxspectrum128

        org $8000
        ld sp,$c000
        call add_far
done:   halt

add_far:
        ld bc,$7ffd
        ld d,$14                ; bank 4, with the usual ROM
        out (c),d
        ld a,($c000)
        ld e,a
        ld d,$16
        out (c),d
        ld a,($c000)
        add a,e
        ld d,$10
        out (c),d
        ret

        org $c000,4
        db 30
        org $c000,6
        db 12
        org $c000,0
        db 7
