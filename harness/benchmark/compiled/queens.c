/* Counts the ways to place 11 queens: recursion, and branches that are hard to predict. */
#include <stdio.h>

#define SIZE 11

static int columns[SIZE];

static int is_safe(int row, int column) {
  for (int above = 0; above < row; above++) {
    int apart = columns[above] - column;
    if (apart == 0 || apart == row - above || apart == above - row) return 0;
  }
  return 1;
}

static int place(int row, int first) {
  if (row == SIZE) return 1;
  int ways = 0;
  for (int step = 0; step < SIZE; step++) {
    columns[row] = (first + step) % SIZE;
    if (is_safe(row, columns[row])) ways += place(row + 1, first);
  }
  return ways;
}

int main(void) {
  int ways = 0;
  for (int first = 0; first < 5 * LENGTH; first++) ways += place(0, first);
  printf("%d\n", ways);
  return 0;
}
