// Variables of every kind, for a debugger to show.
#include <stdio.h>
#include <string.h>

typedef struct point { int x, y; } Point;
enum colour { RED, GREEN = 5, BLUE };

Point corners[2] = {{1, -2}, {3, 4}};
struct { unsigned ready : 1; int level : 5; unsigned code : 13; } flags = {1, -9, 5000};
union { float real; unsigned bits; } both = {1.5f};
enum colour colour = GREEN;
const char *greeting = "hi\n";
char name[8] = "Ada";
long long big = -5000000000;
double ratio = 0.25;
short grid[2][3] = {{1, 2, 3}, {4, 5, 6}};
static int calls;

int factorial(int n) {
  int result = 1;
  calls++;
  if (n > 1)
    result = n * factorial(n - 1);
  return result;
}

int (*chosen)(int) = factorial;

int length(const char *text) { return printf("%s", text); }
int sum6(int a, int b, int c, int d, int e, int f) { return a + 2 * b + 3 * c + 4 * d + 5 * e + 6 * f; }
double scaled(int n, double by) { return n * by * ratio; }

int main(void) {
  Point *corner = &corners[1];
  int total = 0;
  for (int i = 0; i < 2; i++) {
    char letter = 'a' + i;
    total += factorial(3) + letter;
  }
  printf("%d\n", total + corner->x);
  return 0;
}
