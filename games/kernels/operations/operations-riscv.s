# Seven everyday operations, to show their encodings.

constant: li    t0, 1000
load:     lhu   t1, value
sum:      add   t0, t0, t1
shift:    slli  s0, t0, 2
test:     beq   s0, t1, store
invoke:   jal   nothing
store:    sh    s0, result, t0 # t0 takes the address
done:     li    a7, 10       # exit
          ecall

nothing:  ret

          .data
value:    .half 0
result:   .half 0
