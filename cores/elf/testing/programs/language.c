// Recursion, structs, bit fields, switch, 64-bit and floating arithmetic.
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct flags { unsigned ready : 1; int level : 5; unsigned code : 13; long long wide : 40; };
struct __attribute__((packed)) packed { char tag; int value; short small; };
struct point { double x, y; float weight; };
struct node { int key; struct node *left, *right; };

static volatile int seed = 12345;
static volatile double zero = 0;
static _Thread_local int own = 41;
static jmp_buf escape;
struct packed packed = {'p', 1, -5};

static int ackermann(int m, int n) { return m == 0 ? n + 1 : ackermann(m - 1, n == 0 ? 1 : ackermann(m, n - 1)); }

static struct node *insert(struct node *tree, int key) {
  if (!tree) {
    tree = calloc(1, sizeof *tree);
    tree->key = key;
  } else if (key < tree->key) tree->left = insert(tree->left, key);
  else tree->right = insert(tree->right, key);
  return tree;
}

static int height(const struct node *tree) {
  if (!tree) return 0;
  int left = height(tree->left), right = height(tree->right);
  return 1 + (left > right ? left : right);
}

static int choose(int n, int x) {
  switch (n) {
    case 0: return (signed char)x;
    case 1: return (short)x;
    case 2: return __builtin_bswap32(x);
    case 3: return (unsigned)x >> 7 | (unsigned)x << 25;
    case 4: return (unsigned)x >> (seed & 31) | (unsigned)x << (-seed & 31);
    case 5: return __builtin_clz(x) + __builtin_ctz(x) + __builtin_popcount(x);
    case 6: return x / seed + x % seed;
    case 7: return (unsigned)x / seed;
    default: return -1;
  }
}

static struct point moved(struct point from, double by) { return (struct point){from.x + by, from.y * by, from.weight / 3}; }

static double mean(int count, ...) {
  va_list list;
  va_start(list, count);
  double sum = 0;
  for (int i = 0; i < count; i++) sum += va_arg(list, double);
  va_end(list);
  return sum / count;
}

static int ascending(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }

static void dive(int depth) {
  if (depth == 0) longjmp(escape, 7);
  if (seed) dive(depth - 1);
}

int main(void) {
  printf("ackermann %d, own %d\n", ackermann(2, seed & 3), ++own);
  struct node *tree = 0;
  int keys[50];
  for (int i = 0; i < 50; i++) tree = insert(tree, keys[i] = (i * seed + i * i * 31) % 101);
  qsort(keys, 50, sizeof *keys, ascending);
  printf("height %d, keys %d %d %d\n", height(tree), keys[0], keys[25], keys[49]);

  volatile struct flags flags = {1, -9, seed, -1234567890LL * 3};
  flags.level += 3;
  flags.code ^= 0x1555;
  packed.value += seed * 77777;
  printf("%u %d %u %lld %c %d %d\n", flags.ready, flags.level, flags.code, (long long)flags.wide, packed.tag, packed.value, packed.small);
  for (int n = 0; n < 9; n++) printf("%08x ", choose(n, seed * -31337));

  uint64_t state = seed;
  for (int i = 0; i < 300; i++) state = (state * 6364136223846793005ULL + 1) ^ (state >> (i & 63));
  long long signed_state = state | 1ULL << 63;
  printf("\n%llu %lld %lld %.0f\n", (unsigned long long)state / seed, signed_state % 1000003, signed_state >> 40, (double)signed_state);

  struct point point = moved((struct point){1.5, -2.25, 10}, seed / 1000.0);
  printf("%.10f %e %g %.6f\n", point.x, point.y, point.weight, mean(3, 1.0, 2.5, point.x));
  printf("%.12f %.12f %.9f %.6f\n", sqrt(point.x), sin(point.y), pow(point.x, 1.7), (double)expf(point.weight));
  printf("%d %u %lld %ld %.1f\n", (int)point.y, (unsigned)(point.x * 3e8), (long long)(point.y * 1e15), lrint(point.y), floor(point.y));
  double nan = zero / zero;
  printf("%d %d %d %d %f %.1f\n", nan < 1, !(nan >= 1), nan != nan, isinf(1 / zero) != 0, -1 / zero, fmax(nan, 2));
  float dot = 0, row[20];
  for (int i = 0; i < 20; i++) row[i] = (i - seed % 7) * 0.25f;
  for (int i = 0; i < 20; i++) dot = dot - row[i] * row[19 - i];
  printf("%.4f\n", dot);

  char *large = malloc(400000);
  memset(large, 'x', 400000);
  large = realloc(large, 900000);
  snprintf(large + 399998, 40, "%-6s|%+5d|%#x|", "é→", 42, seed);
  puts(large + 399996);
  free(large);
  large = calloc(1, 400000);
  int jumped = setjmp(escape);
  if (!jumped) dive(5);
  return 256 + jumped + large[399000];
}
