/* Adds up a table. The tests read what SDCC makes of it. */
struct point { signed char x; unsigned int y; unsigned char on : 1, kind : 3; };

struct point ship;
unsigned char table[4];
int total;
long big;
char *name;
static unsigned char calls;

int twice(int n) {
  calls++;
  return n + n;
}

void main(void) {
  unsigned char i;
  total = 0;
  for (i = 0; i < 4; i++) {
    table[i] = i + 1;
    total += twice(table[i]);
  }
  ship.x = -3;
  ship.y = 500;
  ship.kind = 5;
  big = 100000;
  name = "hi";
  __asm__("di\n halt");
}
