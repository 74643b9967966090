; The interrupt, the keyboard, the border, the speaker and the tape.

CAPS_KEY   equ $27
SYMBOL_KEY equ $18
NO_KEY     equ $ff
EAR        equ %01000000
SPEAKER    equ %00010000
MIC        equ %00001000

; Fifty times a second: counts the frame and reads the keyboard.
interrupt:
        push af
        push hl
        ld hl,5
        add hl,sp
        ld a,(hl)               ; the page that we came from
        sub $39
        cp $3d-$39
        jr c,.stray             ; the table of $ff bytes was called, and ran as `rst $38`
        ld hl,FRAMES
        inc (hl)
        jr nz,.keys
        inc hl
        inc (hl)
        jr nz,.keys
        inc hl
        inc (hl)
.keys   push bc
        push de
        call keyboard
        pop de
        pop bc
        pop hl
        pop af
        ei
        ret
.stray  pop hl
        pop af
        jp stray_call

; E = the key that is down and D = the shift key with it, each $ff for none.
; Z is clear if the keys make no sense together. A key's number is 39 - half-row - 8 * bit.
key_scan:
        ld de,NO_KEY*257
        ld bc,$fe00+ULA
        ld l,CAPS_KEY
.row    in a,(c)
        cpl
        and 31
        ld h,l
.key    jr z,.next
        srl a
        push af
        jr nc,.skip
        inc d
        jr nz,.three
        ld d,e
        ld e,h
.skip   ld a,h
        sub 8
        ld h,a
        pop af
        jr .key
.next   dec l
        rlc b
        jr c,.row
        ld a,d
        cp NO_KEY
        ret z
        cp CAPS_KEY
        ret z
        cp SYMBOL_KEY
        ret z
        ld d,e                  ; SYMBOL SHIFT is read after most keys
        ld e,a
        ld a,d
        cp SYMBOL_KEY
        ret
.three  pop hl
        ret

; Puts a new or repeating key's character in LAST_K.
keyboard:
        call key_scan
        ret nz
        call key_character
        ld hl,KSTATE
        cp (hl)
        ld (hl),a
        inc hl
        ld bc,(REPDEL)
        jr nz,.report
        dec (hl)
        ret nz
        ld c,b
.report ld (hl),c
        or a
        ret z
        ld (LAST_K),a
        ld hl,FLAGS
        set 5,(hl)
        ret

; A = the character for key E with shift D, or 0.
key_character:
        xor a
        bit 7,e
        ret nz
        ld a,d
        ld d,0
        ld hl,.symbols
        cp SYMBOL_KEY
        jr z,.table
        ld hl,.capitals
        cp CAPS_KEY
        jr z,.table
        ld hl,.plain
        add hl,de
        ld a,(FLAGS2)
        bit 3,a
        ld a,(hl)
        ret z
        cp 'a'
        ret c
        sub 'a'-'A'
        ret
.table  add hl,de
        ld a,(hl)
        ret
.plain    db "bhy65tgv", "nju74rfc", "mki83edx", 0,"lo92wsz", " ",13,"p01qa",0
.capitals db "BHY",10,8,"TGV", "NJU",11,5,"RFC", "MKI",9,4,"EDX", 14,"LO",15,6,"WSZ", " ",13,"P",12,7,"QA",0
.symbols  db "*^[&%>}/", ",-]'$<{?", ".+",127,"(#",0,'\',96, 0,"=;)@",0,"|:", " ",13,'"_!',0,"~",0

; Waits BC frames, or for ever if BC is 0, unless a key is pressed first.
pause:  ld hl,FLAGS
        res 5,(hl)
.frame  halt
        bit 5,(hl)
        res 5,(hl)
        ret nz
        ld a,b
        or c
        jr z,.frame
        dec bc
        ld a,b
        or c
        jr nz,.frame
        ret

; Carry is clear if CAPS SHIFT and SPACE are both down.
break_key:
        push bc
        ld bc,$7f00+ULA
        in a,(c)
        ld b,$fe
        in c,(c)
        or c
        rra
        pop bc
        ret

; Sets the border to colour A, and the lower screen to match.
border: and 7
        out (ULA),a
        .3 add a,a
        cp 4*8
        jr nc,.light
        or 7
.light  ld (BORDCR),a
        ret

border_colour:
        ld a,(BORDCR)
        .3 rrca
        and 7
        ret

; Sounds DE + 1 cycles, each half of which lasts 4 * HL + 118 T-states.
beeper: push ix
        ld a,l
        cpl
        and 7
        ld c,a
        ld b,0
        ld ix,.half
        add ix,bc               ; the low three bits of HL choose how many `nop`s run
        dup 3
        srl h
        rr l
        edup
        inc hl
        ex af,af'
        push af
        call border_colour
        or MIC
        ex af,af'
.half   .7 nop
        ld b,h
        ld c,l
.wait   dec bc                  ; 32 T-states a turn
        ld a,b
        or c
        .2 nop
        jp nz,.wait
        ex af,af'
        xor SPEAKER
        out (ULA),a
        bit 4,a
        jr nz,.high
        ex af,af'
        ld a,d
        or e
        jr z,.done
        dec de
        .2 nop
        jp (ix)
.high   ex af,af'
        .6 nop                  ; as long as the other path
        jp (ix)
.done   pop af
        ex af,af'
        pop ix
        ei
        ret

; Reads a block from tape: DE bytes to IX. A' is the flag byte that it must have, and carry' is set to load or
; clear to verify. Returns with carry set if all went well. Times are in turns of `edge`, 50 T-states each.
load_block:
        ld c,2                  ; red and cyan stripes
.search ld h,0
.pilot  call pulse
        ld a,b
        sub 32                  ; a pilot pulse is about 40 turns
        cp 24
        jr nc,.search
        inc h
        jr nz,.pilot
.sync   call pulse
        jr nc,.search
        ld a,b
        cp 24
        jr nc,.sync
        call pulse
        ret nc
        ld a,c
        xor 3                   ; blue and yellow
        ld c,a
        call read_byte
        ret nc
        ex af,af'
        ld b,a
        ex af,af'
        ld a,b
        xor l
        ret nz
.byte   call read_byte
        ret nc
        ld a,d
        or e
        jr z,.check
        ex af,af'
        jr nc,.verify
        ld (ix+0),l
.verify ex af,af'
        ld a,(ix+0)
        xor l
        jr z,.next
        ex af,af'
        ret nc
        ex af,af'               ; loading over the ROM is no error
.next   inc ix
        dec de
        jr .byte
.check  ld a,h
        cp 1
        ret

; L = the next byte, which is also folded into the checksum in H. Carry is clear if the signal is lost.
read_byte:
        ld l,1                  ; falls out into the carry after eight bits
.bit    call pulse
        ret nc
        call edge
        ret nc
        ld a,46                 ; a 0 is about 30 turns, and a 1 about 64
        cp b
        rl l
        jr nc,.bit
        ld a,h
        xor l
        ld h,a
        scf
        ret

pulse:  ld b,0
; Counts in B until the signal differs from bit 6 of C. Carry is clear if B runs out first.
edge:   or a
.wait   inc b
        ret z
        ld a,$7f
        in a,(ULA)
        xor c
        and EAR
        jr z,.wait
        ld a,c
        xor EAR+7
        ld c,a
        and 7
        or MIC
        out (ULA),a
        scf
        ret

; Waits for the signal to differ from bit 5 of C, and counts in B. Loaders that call this judge pulses by the count,
; so it takes the customary times: 357 T-states, and then 59 a turn. Carry is clear if B runs out first.
timed_edge:
        ld a,24
.settle dec a
        jp nz,.settle
        or a
.wait   inc b
        ret z
        ld a,$ff
        in a,(ULA)
        rrca
        xor c
        and EAR/2
        or 0
        jp z,.wait
        ld a,$ff
        sub c
        ld c,a
        and 7
        or MIC
        out (ULA),a
        scf
        ret

; There is no tape to record on, so this only leaves the registers as saving DE bytes from IX would.
save_block:
        add ix,de
        inc ix
        ld de,$ffff
        scf
        jr load_done

load_done:
        push af
        call border_colour
        out (ULA),a
        pop af
        ei
        ret
