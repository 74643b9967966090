// The functions of retro.h for MIPS and RISC-V, on the devices and services of MARS and RARS.
//
// Bitmap Display:
// - Unit width in pixels: 1
// - Unit height in pixels: 1
// - Display width in pixels: 256
// - Display height in pixels: 192

// Retrobench knows the picture by this name, if its size is a power of two. So it has more lines than are shown.
unsigned framebuffer[256][256];

#define KEY_READY (*(volatile unsigned *)0xffff0000)
#define KEY_CODE (*(volatile unsigned *)0xffff0004)

enum { TIME_SERVICE = 30, SLEEP_SERVICE = 32, FRAME_MS = 20 };

static const unsigned PALETTE[16] = {
    0x000000, 0x2b3a8c, 0xb8433a, 0x9b4dab, 0x2f8f55, 0x3fa7b8, 0xe0ad45, 0xb9bfd0,
    0x000000, 0x4a63d8, 0xf0605a, 0xe07be8, 0x5fd67f, 0x8ff0f5, 0xffe070, 0xffffff,
};

static unsigned waited_until;

static unsigned service(unsigned number, unsigned argument) {
#ifdef __mips__
  register unsigned v0 __asm__("$2") = number, a0 __asm__("$4") = argument;
  __asm__ volatile("syscall" : "+r"(v0), "+r"(a0) : : "$5", "memory");
#else
  register unsigned a7 __asm__("a7") = number, a0 __asm__("a0") = argument;
  __asm__ volatile("ecall" : "+r"(a7), "+r"(a0) : : "a1", "memory");
#endif
  return a0;
}

// The picture is a global variable, so it is black already.
void open_screen(void) { waited_until = service(TIME_SERVICE, 0); }

void draw_cell(u8 column, u8 row, const u8 *dots, u8 colours) {
  const unsigned *shades = colours & BRIGHT ? PALETTE + 8 : PALETTE;
  unsigned ink = shades[colours & 7];
  unsigned paper = shades[colours >> 3 & 7];
  for (int line = 0; line < 8; line++) {
    unsigned *pixel = &framebuffer[8 * row + line][8 * column];
    for (unsigned bit = 0x80; bit != 0; bit >>= 1)
      *pixel++ = dots[line] & bit ? ink : paper;
  }
}

char read_key(void) { return KEY_READY & 1 ? KEY_CODE : 0; }

void wait_frames(u8 count) {
  int left = waited_until + FRAME_MS * count - service(TIME_SERVICE, 0);
  if (left > 0) service(SLEEP_SERVICE, left);
  waited_until = service(TIME_SERVICE, 0);
}
