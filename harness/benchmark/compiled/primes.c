/* Fermat's test on large numbers: 64-bit products, shifts and remainders, which a 32-bit CPU leaves to the compiler's library. */
#include <stdint.h>
#include <stdio.h>

static uint64_t power(uint64_t base, uint64_t exponent, uint64_t modulus) {
  uint64_t result = 1;
  for (; exponent > 0; exponent >>= 1) {
    if (exponent & 1) result = result * base % modulus;
    base = base * base % modulus;
  }
  return result;
}

int main(void) {
  uint64_t hash = 14695981039346656037u;
  for (uint64_t number = 4000000001u; number < 4000000001u + 160000 * LENGTH; number += 2) {
    if (power(2, number - 1, number) == 1) hash = (hash ^ number ^ (hash >> 29)) * 1099511628211u;
  }
  printf("%u\n", (unsigned)(hash >> 32));
  return 0;
}
