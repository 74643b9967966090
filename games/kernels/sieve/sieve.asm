; Counts the primes below `limit` with the sieve of
; Eratosthenes: a number that is not yet crossed out
; is prime, and its multiples are then crossed out.

main:   ld ix,0             ; primes so far
        ld hl,(limit)
        ld bc,crossed
        add hl,bc
        ld b,h
        ld c,l              ; where the table ends
        ld de,1             ; the number
        ld hl,crossed+1     ; its place in the table
try:    inc de
        inc hl
        ld a,l              ; there is no 16-bit compare:
        sub c               ; subtract byte by byte,
        ld a,h              ; and keep only the carry
        sbc a,b
        jr nc,done
        bit 0,(hl)
        jr nz,try
prime:  inc ix
        push hl
cross:  ld (hl),1           ; first the prime: no harm
        add hl,de           ; the next multiple
        ld a,l
        sub c
        ld a,h
        sbc a,b
        jr c,cross
        pop hl
        jr try
done:   ld (result),ix
        halt

limit:   dw 2               ; from 2 to 2000
result:  dw 0
crossed: ds 2000
