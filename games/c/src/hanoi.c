// The towers of Hanoi. All the discs go from peg 0 to peg 2, and none is put on a smaller one.
#define NO_DEVICES
#include "retro.h"

// Each disc's peg, with the smallest disc first.
u8 peg_of[16], discs;
u16 moves;

WHOLE void hanoi(u8 count, u8 from, u8 to) {
  if (count == 0) return;
  u8 spare = 3 - from - to;
  hanoi(count - 1, from, spare);
  peg_of[count - 1] = to;
  moves++;
  hanoi(count - 1, spare, to);
}

// A comparison sets the number of discs. Without one, there are three.
int main(void) {
  if (discs == 0) discs = 3;
  hanoi(discs, 0, 2);
  stop();
  return 0;
}
