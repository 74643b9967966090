// For MIPS: each arithmetic instruction of the FPU, in each rounding mode, with the flags that it raises.
#include <stdio.h>

#define COUNT 16
static const union { unsigned long long bits; double value; } doubles[COUNT] = {
    {0}, {1ULL << 63}, {1}, {0x0010000000000001}, {0x7ff0000000000000}, {0x7ff7ffffffffffff}, {0x7ff8000000000000},
    {.value = 1}, {.value = -2.5}, {.value = 3}, {.value = 0.1}, {.value = -1e-39}, {.value = 3e38}, {.value = 1.7e308},
    {.value = 2147483647.5}, {.value = -2147483648.5}};
static const union { unsigned bits; float value; } floats[COUNT] = {
    {0}, {1U << 31}, {1}, {0x00800001}, {0x7f800000}, {0x7fbfffff}, {0x7fc00000}, {.value = 1}, {.value = -2.5f},
    {.value = 3}, {.value = 0.1f}, {.value = 0.99999994f}, {.value = 3e38f}, {.value = 0.5f}, {.value = 3e9f}, {.value = -3e9f}};

// It starts with the inexact flag both down and up. The sum leaves out the bits that give the last instruction's cause.
#define TRY(code, values)                                                                                         \
  for (unsigned control = 0; control < 8; control++) {                                                            \
    unsigned sum = 0, low, high, status;                                                                          \
    for (int i = 0; i < COUNT * COUNT; i++) {                                                                     \
      asm volatile("mtc1 $0, $f0; mthc1 $0, $f0; ctc1 %5, $31;" code "; cfc1 %2, $31; mfc1 %0, $f0; mfhc1 %1, $f0" \
                   : "=&r"(low), "=&r"(high), "=&r"(status)                                                       \
                   : "f"(values[i % COUNT].value), "f"(values[i / COUNT].value), "r"(control) : "$f0", "$f1");    \
      sum = ((sum * 31 + low) * 31 + high) * 31 + (status & ~0x3f000);                                            \
    }                                                                                                             \
    printf("%x%s", sum, control < 7 ? " " : " " #code "\n");                                                      \
  }
#define BOTH(name, operands) TRY(name ".s " operands, floats) TRY(name ".d " operands, doubles)

int main(void) {
  BOTH("add", "$f0, %3, %4") BOTH("sub", "$f0, %3, %4") BOTH("mul", "$f0, %3, %4") BOTH("div", "$f0, %3, %4")
  BOTH("sqrt", "$f0, %3") BOTH("recip", "$f0, %3") BOTH("rsqrt", "$f0, %3") BOTH("msub", "$f0, %3, %3, %4")
  BOTH("cvt.w", "$f0, %3") BOTH("round.w", "$f0, %3") BOTH("trunc.w", "$f0, %3") BOTH("ceil.w", "$f0, %3")
  BOTH("floor.w", "$f0, %3") BOTH("c.eq", "%3, %4") BOTH("c.lt", "%3, %4") BOTH("c.ule", "%3, %4")
  TRY("cvt.s.d $f0, %3", doubles) TRY("cvt.d.s $f0, %3", floats) TRY("cvt.s.w $f0, %3", floats)
}
