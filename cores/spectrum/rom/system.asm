; Channels, and the areas that BASIC keeps between its variables and the stack.

STRMS   equ $5c16               ; for each stream: its channel's offset from CHANS, plus 1
VARS    equ $5c4b               ; the first of 14 pointers into those areas
CHANS   equ $5c4f
CURCHL  equ $5c51
STKEND  equ $5c65               ; the last of them
CHANNELS equ $5cb6
PRINT_OUT equ $09f4
KEY_INPUT equ $10a8

; Lays the areas out as they are with no BASIC program. R is left as it was, since games take it for a seed.
lay_out_areas:
        ld a,r
        ld hl,.streams
        ld de,STRMS-6
        ld bc,.pointers-.streams
        ldir
        ld de,VARS
        ld c,.channels-.pointers
        ldir
        ld de,CHANNELS
        ld c,.end-.channels
        ldir
        ld hl,.others
        ld b,(.streams-.others)/3
.other  ld e,(hl)
        inc hl
        ld d,high STRMS
        push bc
        ldi
        ldi
        pop bc
        djnz .other
        sub 4                   ; the fetches of `call`, `ld a,r` and `ret`
        and $7f
        ld r,a
        ret
; Words that only a ROM with BASIC needs, in case the machine is saved as a snapshot: each one's place, and its value.
.others   db $04 : dw $00ff     ; KSTATE: no key is down
          db $68 : dw MEMBOT    ; MEM
          db $6a : dw $0200     ; FLAGS2, and DF_SZ: the lower screen has two rows
          db $84 : dw $4000     ; DF_CC: where the next character goes
          db $86 : dw $50e0     ; DF_CCL: the same for the lower screen
          db $b4 : dw $ffff     ; P_RAMT
.streams  dw 1,6,11, 1,1,6,16   ; streams -3 to 3
.pointers dw PROGRAM,0,CHANNELS,CHANNELS+5,PROGRAM,PROGRAM,PROGRAM-1
          dw PROGRAM+1,PROGRAM+1,PROGRAM+1,0,PROGRAM+3,PROGRAM+3,PROGRAM+3
.channels dw PRINT_OUT,KEY_INPUT : db 'K'      ; where it prints, where it would read, and its name
          dw PRINT_OUT,KEY_INPUT : db 'S'
          dw PRINT_OUT,KEY_INPUT : db 'R'
          dw PRINT_OUT,KEY_INPUT : db 'P'
          db $80, $80, 13,$80   ; the ends of the channels, the variables and the line being typed
.end

; Z is set if there are channels. A bare program has none.
has_channels:
        ld a,(CHANS+1)
        and $fe
        cp high CHANNELS
        ret

; Makes the channel of stream A the current one, if it has one. Changes AF and HL.
select_stream:
        add a,a
        add a,low STRMS
        ld l,a
        ld h,high STRMS
        call has_channels
        ret nz
        ld a,(hl)
        inc hl
        ld h,(hl)
        ld l,a
        or h
        ret z
        push de
        ld de,(CHANS)
        add hl,de
        dec hl
        ld (CURCHL),hl
        pop de
        ret

; Makes the current channel print on the screen again. Loaders divert it to hide "Bytes:".
restore_output:
        call has_channels
        ret nz
        ld hl,(CURCHL)
        ld (hl),low PRINT_OUT
        inc hl
        ld (hl),high PRINT_OUT
        ret

; Opens BC bytes at HL. Returns with HL just below the gap and DE at its last byte.
make_gap:
        push hl
        ex de,hl                ; DE = the place
        ld hl,(STKEND)
        push hl
        ld hl,VARS
.pointer
        ld a,e
        sub (hl)
        inc hl
        ld a,d
        sbc a,(hl)
        jr nc,.next
        dec hl
        ld a,(hl)
        add a,c
        ld (hl),a
        inc hl
        ld a,(hl)
        adc a,b
        ld (hl),a
.next   inc hl
        ld a,l
        cp low (STKEND+2)
        jr nz,.pointer
        pop hl                  ; the old end
        push hl
        or a
        sbc hl,de
        jr c,.above
        inc hl
        ex (sp),hl              ; how many bytes move
        ld d,h
        ld e,l
        add hl,bc
        ex de,hl
        pop bc
        lddr
        pop af
        ret
.above  pop hl                  ; nothing lies between the place and the end
        pop de
        dec de
        ld h,d
        ld l,e
        add hl,bc
        ex de,hl
        ld bc,0
        ret
