#include <stdio.h>

int square(int n) {
  return n * n;
}

int main(void) {
  printf("12 squared is %d\n", square(12));
  return 0;
}
