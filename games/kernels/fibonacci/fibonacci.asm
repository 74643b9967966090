; fib(n) = fib(n-1) + fib(n-2), by plain recursion.
; CALL pushes the return address, and even a return
; can be conditional.

main:   ld a,(n)
        call fib
done:   ld (result),hl
        halt

; HL = fib(A). Changes A and DE.
fib:    ld l,a
        ld h,0
        cp 2
        ret c               ; fib(0) = 0, fib(1) = 1
        dec a
        push af             ; keep n-1
        call fib
        pop af
        push hl             ; keep fib(n-1) instead
        dec a
        call fib
        pop de
        add hl,de
        ret

n:      dw 0
result: dw 0
