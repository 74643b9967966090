// Conway's Game of Life on a board of 8 x 8 whose edges wrap round. It draws the last generation.
#include "retro.h"

u8 board[8][8], next[8][8], generations;

static const u8 BALL[8] = {0x00, 0x3c, 0x7e, 0x7e, 0x7e, 0x7e, 0x3c, 0x00};

u8 neighbours(u8 x, u8 y) {
  u8 count = 0;
  for (s8 down = -1; down <= 1; down++)
    for (s8 across = -1; across <= 1; across++)
      count += board[(y + down) & 7][(x + across) & 7];
  return count - board[y][x];
}

WHOLE void breed(void) {
  for (u8 y = 0; y < 8; y++)
    for (u8 x = 0; x < 8; x++) {
      u8 count = neighbours(x, y);
      next[y][x] = count == 3 || (count == 2 && board[y][x]);
    }
  for (u8 y = 0; y < 8; y++)
    for (u8 x = 0; x < 8; x++)
      board[y][x] = next[y][x];
}

WHOLE void show(void) {
  open_screen();
  for (u8 y = 0; y < 8; y++)
    for (u8 x = 0; x < 8; x++)
      draw_cell(12 + x, 8 + y, BALL, board[y][x] ? ON(GREEN, BLACK) | BRIGHT : ON(BLUE, BLACK));
}

// A comparison fills in the board and the number of generations. Without one, a glider takes two steps.
int main(void) {
  if (generations == 0) {
    board[0][1] = board[1][2] = board[2][0] = board[2][1] = board[2][2] = 1;
    generations = 8;
  }
  for (u8 done = 0; done < generations; done++)
    breed();
  show();
  stop();
  return 0;
}
