// The dot product of two arrays, in 16 bits.
#define NO_DEVICES
#include "retro.h"

u16 first[64], second[64], count, result;

WHOLE u16 dot(const u16 *a, const u16 *b, u16 length) {
  u16 sum = 0;
  for (u16 i = 0; i < length; i++)
    sum += (unsigned)a[i] * b[i];
  return sum;
}

const u16 PRICES[] = {30, 5, 12, 100}, AMOUNTS[] = {2, 10, 1, 3};

// A comparison fills in the global variables. Without one, this adds up a bill.
int main(void) {
  if (count == 0) result = dot(PRICES, AMOUNTS, 4);
  else result = dot(first, second, count);
  stop();
  return 0;
}
