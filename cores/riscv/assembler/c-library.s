# The part of C's library that coursework calls, for the `gnu` dialect. It follows the ilp32 calling convention.
# A routine is shared with the program only if the program calls it and does not have its own.

        .equ  PRINT_DOUBLE, 3
        .equ  SBRK, 9
        .equ  READ, 63
        .equ  WRITE, 64
        .equ  EXIT, 93
        .equ  FORMAT_ROOM, 64       # bytes for the digits of one number

        .data
        .balign 4
.Lunread:
        .word -1                    # a character that scanf looked at and left
.Lbyte: .word 0
.Lnull: .string "(null)"
        .balign 4

# A routine with any number of arguments puts a1 to a7 below those on the stack, so that all lie in a row.
# s0 walks the format, s1 walks the arguments, and s2 counts.
        .macro begin_variadic
        addi  sp, sp, -144
        .irp  n, 1, 2, 3, 4, 5, 6, 7
        sw    a\n, 112+4*\n(sp)
        .endr
        .irp  n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10
        sw    s\n, 64+4*\n(sp)
        .endr
        sw    ra, 112(sp)
        mv    s0, a0
        addi  s1, sp, 116
        li    s2, 0
        .endm
        .macro branch_if register, character, target
        li    t0, \character
        beq   \register, t0, \target
        .endm

        .text
.Lleave:
        mv    a0, s2
        .irp  n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10
        lw    s\n, 64+4*\n(sp)
        .endr
        lw    ra, 112(sp)
        addi  sp, sp, 144
        ret

# ---- Output ----

putchar:
        andi  t1, a0, 255
        la    a1, .Lbyte
        sb    t1, 0(a1)
        li    a0, 1
        li    a2, 1
        li    a7, WRITE
        ecall
        mv    a0, t1
        ret

puts:   mv    a1, a0
        mv    t2, ra
        jal   strlen
        mv    ra, t2
        mv    a2, a0
        li    a0, 1
        li    a7, WRITE
        ecall
        li    a0, '\n'
        j     putchar

# For one conversion: s3 is the width, s4 the precision or -1, s5 the padding or '-', s6 the sign or 0, s7 the letter,
# s8 how many `l`s it has, and its text goes from s9 to s10.
printf: begin_variadic
.Lprint_next:
        lbu   s7, 0(s0)
        addi  s0, s0, 1
        beqz  s7, .Lleave
        li    s3, 0
        li    s4, -1
        li    s5, ' '
        li    s6, 0
        li    s8, 0
        addi  s10, sp, FORMAT_ROOM
        mv    s9, s10
        li    t0, '%'
        bne   s7, t0, .Lcharacter
.Lflag: lbu   s7, 0(s0)
        addi  s0, s0, 1
        branch_if s7, '+', .Lsign_flag
        branch_if s7, ' ', .Lsign_flag
        branch_if s5, '-', .Lwidth
        branch_if s7, '-', .Lpad_flag
        branch_if s7, '0', .Lpad_flag
.Lwidth:
        jal   .Lcount
        mv    s3, a0
        li    t0, '.'
        bne   s7, t0, .Llength
        lbu   s7, 0(s0)
        addi  s0, s0, 1
        jal   .Lcount
        mv    s4, a0
.Llength:
        jal   .Lletter
        beqz  s7, .Lleave
        branch_if s7, '%', .Lcharacter
        ori   t1, s7, 0x20
        addi  t1, t1, -'e'
        sltiu t1, t1, 3             # e, f and g
        slti  t2, s8, 2
        lw    a0, 0(s1)
        addi  s1, s1, 4
        bgtu  t2, t1, .Lone_word
        addi  s1, s1, 3             # 64 bits lie at a multiple of 8
        andi  s1, s1, -8
        lw    a0, 0(s1)
        lw    a1, 4(s1)
        addi  s1, s1, 8
        bnez  t1, .Lreal
        j     .Lwhole
.Lsign_flag:
        mv    s6, s7
        j     .Lflag
.Lpad_flag:
        mv    s5, s7
        j     .Lflag
.Lone_word:
        branch_if s7, 's', .Lstring
        branch_if s7, 'c', .Lgiven_character
        srai  a1, a0, 31
        branch_if s7, 'd', .Lwhole
        branch_if s7, 'i', .Lwhole
        li    a1, 0
.Lwhole:
        li    a2, 10
        branch_if s7, 'd', .Lsigned
        branch_if s7, 'i', .Lsigned
        li    s6, 0
        branch_if s7, 'u', .Lmagnitude
        li    a2, 8
        branch_if s7, 'o', .Lmagnitude
        li    a2, 16
        j     .Lmagnitude
.Lsigned:
        bgez  a1, .Lmagnitude
        li    s6, '-'
        snez  t0, a0
        neg   a0, a0
        neg   a1, a1
        sub   a1, a1, t0
.Lmagnitude:
        andi  a3, s4, 31
        bgez  s4, 1f
        li    a3, 1
1:      jal   .Ldigits
        li    t0, 'p'
        bne   s7, t0, .Lfield
        li    t0, 'x'
        sb    t0, -1(s9)
        addi  s9, s9, -1
        li    s7, '0'
        j     .Lcharacter
.Lgiven_character:
        mv    s7, a0
.Lcharacter:
        addi  s9, s9, -1
        sb    s7, 0(s9)
        j     .Lfield
.Lstring:
        bnez  a0, 1f
        la    a0, .Lnull
1:      mv    s9, a0
        jal   strlen
        bleu  a0, s4, 1f
        mv    a0, s4
1:      add   s10, s9, a0
        j     .Lfield
.Lreal: sw    a0, 0(sp)
        sw    a1, 4(sp)
        fld   fa0, 0(sp)
        bgez  s4, 1f
        li    s4, 6
1:      slli  t1, a1, 1
        srli  t1, t1, 21
        li    t0, 1023 + 31
        bgeu  t1, t0, .Lshortest    # 2 ** 31 or more
        li    t0, 'f'
        bne   s7, t0, .Lshortest
        li    t0, 15
        bgtu  s4, t0, .Lshortest
        bgez  a1, 1f
        li    s6, '-'
1:      fabs.d fa0, fa0
        fcvt.wu.d s8, fa0, rtz
        bnez  s4, 1f
        fcvt.wu.d s8, fa0, rne
        j     .Lwhole_part
1:      fcvt.d.wu ft0, s8
        fsub.d fa0, fa0, ft0        # the fraction
        li    t0, 10
        fcvt.d.w ft0, t0
        fmv.d ft1, ft0
        mv    t1, s4
1:      addi  t1, t1, -1
        beqz  t1, 2f
        fmul.d ft1, ft1, ft0
        j     1b
2:      li    t0, 0x43300000        # 2 ** 52: adding it rounds to a whole number, which the low bits then hold
        sw    zero, 0(sp)
        sw    t0, 4(sp)
        fld   ft2, 0(sp)
        fmadd.d fa0, fa0, ft1, ft2, rne
        fadd.d ft1, ft1, ft2
        feq.d t1, fa0, ft1          # did it round up to 1?
        add   s8, s8, t1
        beqz  t1, 1f
        fmv.d fa0, ft2
1:      fsd   fa0, 0(sp)
        lw    a0, 0(sp)
        lw    a1, 4(sp)
        sub   a1, a1, t0
        li    a2, 10
        mv    a3, s4
        jal   .Ldigits
        li    t0, '.'
        addi  s9, s9, -1
        sb    t0, 0(s9)
.Lwhole_part:
        mv    a0, s8
        li    a1, 0
        li    a2, 10
        li    a3, 1
        jal   .Ldigits
        j     .Lfield
.Lshortest:
        li    a7, PRINT_DOUBLE
        ecall
        j     .Lprint_next
.Lfield:
        sub   s4, s10, s9
        snez  t0, s6
        add   t0, t0, s4
        add   s2, s2, t0
        sub   s3, s3, t0
        li    s7, ' '
        bne   s5, s7, 1f
        jal   .Lpad
1:      beqz  s6, 1f
        mv    a0, s6
        jal   putchar
1:      li    s7, '0'
        bne   s5, s7, 1f
        jal   .Lpad
1:      li    a0, 1
        mv    a1, s9
        mv    a2, s4
        li    a7, WRITE
        ecall
        li    s7, ' '
        jal   .Lpad
        j     .Lprint_next

# Prints s7 until no width is left in s3.
.Lpad:  mv    t2, ra
1:      blez  s3, 2f
        mv    a0, s7
        jal   putchar
        addi  s3, s3, -1
        addi  s2, s2, 1
        j     1b
2:      mv    ra, t2
        ret

# a0 = the number in the format that starts with the character s7. A star takes it from the arguments.
.Lcount:
        li    a0, 0
        li    t0, '*'
        bne   s7, t0, 2f
        lw    a0, 0(s1)
        addi  s1, s1, 4
1:      lbu   s7, 0(s0)
        addi  s0, s0, 1
2:      addi  t1, s7, -'0'
        li    t0, 10
        bgeu  t1, t0, 3f
        mul   a0, a0, t0
        add   a0, a0, t1
        j     1b
3:      ret

# Moves s7 on past `h`, `l` and `z`, and counts each `l` in s8.
1:      addi  s8, s8, 1
2:      lbu   s7, 0(s0)
        addi  s0, s0, 1
.Lletter:
        branch_if s7, 'l', 1b
        branch_if s7, 'h', 2b
        branch_if s7, 'z', 2b
        ret

# Puts a1:a0 in base a2 before s9, with at least a3 digits. It divides 16 bits at a time.
.Ldigits:
        remu  t0, a1, a2
        divu  a1, a1, a2
        slli  t0, t0, 16
        srli  t1, a0, 16
        or    t0, t0, t1
        divu  t2, t0, a2
        remu  t0, t0, a2
        slli  t0, t0, 16
        slli  t1, a0, 16
        srli  t1, t1, 16
        or    t0, t0, t1
        divu  a0, t0, a2
        remu  t1, t0, a2
        slli  t2, t2, 16
        or    a0, a0, t2
        li    t0, 10
        bltu  t1, t0, 1f
        andi  t0, s7, 0x20          # the case of the conversion's letter
        addi  t1, t1, 'A' - '0' - 10
        add   t1, t1, t0
1:      addi  t1, t1, '0'
        addi  s9, s9, -1
        sb    t1, 0(s9)
        addi  a3, a3, -1
        or    t0, a0, a1
        bnez  t0, .Ldigits
        bgtz  a3, .Ldigits
        ret

# ---- Input ----

# a0 = the next character or -1, which stays unread.
.Lpeek: lw    a0, .Lunread
        bgez  a0, 1f
        li    a0, 0
        la    a1, .Lbyte
        li    a2, 1
        li    a7, READ
        ecall
        mv    t0, a0
        li    a0, -1
        blez  t0, 1f
        lbu   a0, .Lbyte
        sw    a0, .Lunread, t0
1:      ret

getchar:
        mv    t1, ra
        jal   .Lpeek
        mv    ra, t1
        li    t1, -1
        sw    t1, .Lunread, t0
        ret

# Reads past spaces and line ends, and peeks at what follows.
.Lskip: mv    t2, ra
1:      jal   .Lpeek
        li    t0, ' '
        bgtu  a0, t0, 2f
        jal   getchar
        j     1b
2:      mv    ra, t2
        ret

# For one conversion: s3 is the characters left, s4 the value, s5 its sign, s6 its digits, and s9 where it goes.
scanf:  begin_variadic
.Lscan_next:
        lbu   s7, 0(s0)
        addi  s0, s0, 1
        beqz  s7, .Lleave
        branch_if s7, '%', .Lconversion
        li    t0, ' '
        bgtu  s7, t0, 1f
        jal   .Lskip
        j     .Lscan_next
1:      jal   .Lpeek
        bne   a0, s7, .Lno_match
        jal   getchar
        j     .Lscan_next
.Lconversion:
        lbu   s7, 0(s0)
        addi  s0, s0, 1
        jal   .Lcount
        mv    s3, a0
        li    s8, 0
        jal   .Lletter
        lw    s9, 0(s1)
        addi  s1, s1, 4
        branch_if s7, 'c', .Lscan_character
        jal   .Lskip
        bltz  a0, .Lno_match
        branch_if s7, 's', .Lscan_string
        branch_if s7, 'd', 1f
        branch_if s7, 'i', 1f
        branch_if s7, 'u', 1f
        j     .Lleave
1:      li    s4, 0
        li    s5, 1
        li    s6, 0
        branch_if a0, '+', 2f
        li    t0, '-'
        bne   a0, t0, 3f
        li    s5, -1
2:      jal   getchar
        jal   .Lpeek
3:      addi  t1, a0, -'0'
        li    t0, 10
        bgeu  t1, t0, 4f
        mul   s4, s4, t0
        add   s4, s4, t1
        addi  s6, s6, 1
        bne   s6, s3, 2b
        jal   getchar
4:      beqz  s6, .Lleave
        mul   s4, s4, s5
        sw    s4, 0(s9)
.Lmatched:
        addi  s2, s2, 1
        j     .Lscan_next
.Lscan_character:
        jal   getchar
        bltz  a0, .Lno_match
        sb    a0, 0(s9)
        j     .Lmatched
.Lscan_string:
        jal   getchar
        sb    a0, 0(s9)
        sb    zero, 1(s9)
        addi  s9, s9, 1
        addi  s3, s3, -1
        beqz  s3, .Lmatched
        jal   .Lpeek
        li    t0, ' '
        bgt   a0, t0, .Lscan_string
        j     .Lmatched
.Lno_match:
        bgez  a0, .Lleave
        bnez  s2, .Lleave
        li    s2, -1                # EOF
        j     .Lleave

# ---- Memory and strings ----

abort:  li    a0, 134
exit:   li    a7, EXIT
        ecall

# A block is never used twice, so each starts as zeros.
calloc: mul   a0, a0, a1
malloc: addi  a0, a0, 7
        andi  a0, a0, -8
        li    a7, SBRK
        ecall
free:   ret

memset: add   t1, a0, a2
1:      beq   t1, a0, 2f
        addi  t1, t1, -1
        sb    a1, 0(t1)
        j     1b
2:      ret

memcpy: mv    t1, a0
        add   a2, a2, a0
1:      beq   t1, a2, 2f
        lbu   t0, 0(a1)
        sb    t0, 0(t1)
        addi  a1, a1, 1
        addi  t1, t1, 1
        j     1b
2:      ret

strlen: mv    t1, a0
1:      lbu   t0, 0(t1)
        addi  t1, t1, 1
        bnez  t0, 1b
        sub   a0, t1, a0
        addi  a0, a0, -1
        ret

strcpy: mv    t1, a0
1:      lbu   t0, 0(a1)
        sb    t0, 0(t1)
        addi  a1, a1, 1
        addi  t1, t1, 1
        bnez  t0, 1b
        ret

strcmp: lbu   t0, 0(a0)
        lbu   t1, 0(a1)
        addi  a0, a0, 1
        addi  a1, a1, 1
        bne   t0, t1, 1f
        bnez  t0, strcmp
1:      sub   a0, t0, t1
        ret
