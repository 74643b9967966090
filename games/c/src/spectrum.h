// The functions of retro.h for the ZX Spectrum. They need the ROM's interrupt, so start the program as USR would.

__sfr __at(0xfe) BORDER;
#define BITMAP ((u8 *)0x4000)
#define ATTRIBUTES ((u8 *)0x5800)
#define FRAMES (*(volatile u8 *)0x5c78)

// Five keys for each of the keyboard's eight rows. The two shift keys give nothing.
static const char KEYS[] = "\0zxcv" "asdfg" "qwert" "12345" "09876" "poiuy" "\nlkjh" " \0mnb";

static u8 waited_until;
static u8 keys_held[8];
static char key_pressed;

void open_screen(void) {
  BORDER = BLACK;
  for (u16 cell = 0; cell < COLUMNS * ROWS; cell++) ATTRIBUTES[cell] = ON(BLACK, BLACK);
  waited_until = FRAMES;
}

// The bitmap is in three parts of 8 rows, and the lines of a cell are 256 bytes apart.
void draw_cell(u8 column, u8 row, const u8 *dots, u8 colours) {
  u8 *pixels = BITMAP + ((row & 0x18) << 8) + ((row & 7) << 5) + column;
  for (u8 line = 0; line < 8; line++) {
    *pixels = *dots++;
    pixels += 256;
  }
  ATTRIBUTES[COLUMNS * row + column] = colours;
}

// A 0 in `rows` chooses a row, and a 1 in the result is a key that is down. SDCC passes both in A.
static u8 keys_down(u8 rows) __naked {
  (void)rows;
  __asm__("in a,(0xfe)\n cpl\n and #0x1f\n ret");
}

// The hardware tells only which keys are down now, so a press is a key that was not down last time.
static void scan_keys(void) {
  u8 rows = 0xfe;
  for (u8 row = 0; row < 8; row++, rows = rows << 1 | 1) {
    u8 down = keys_down(rows);
    u8 fresh = down & ~keys_held[row];
    keys_held[row] = down;
    for (u8 key = 0; fresh != 0; key++, fresh >>= 1)
      if (fresh & 1) key_pressed = KEYS[5 * row + key];
  }
}

char read_key(void) {
  scan_keys();
  char key = key_pressed;
  key_pressed = 0;
  return key;
}

void wait_frames(u8 count) {
  do {
    __asm__("halt");
    scan_keys();
  } while ((u8)(FRAMES - waited_until) < count);
  waited_until = FRAMES;
}
