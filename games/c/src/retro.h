// Keys, cells and time for C programs on MIPS, RISC-V and the ZX Spectrum. It needs no C library.
//
// A program starts at `main`, with its global variables at 0. Nothing gives them other first values on the Spectrum,
// so make tables `const`. An `int` has 16 bits there and 32 on the others, so use the types below.
#ifndef RETRO_H
#define RETRO_H

typedef unsigned char u8;
typedef signed char s8;
typedef unsigned short u16;

// The screen has 24 rows of 32 cells. A cell has 8 lines of 8 dots in two colours, the ink and the paper.
enum { COLUMNS = 32, ROWS = 24 };
enum { BLACK, BLUE, RED, MAGENTA, GREEN, CYAN, YELLOW, WHITE };
#define ON(ink, paper) ((ink) | (paper) << 3)
#define BRIGHT 0x40

// `stop()` ends the program. `WHOLE` before a function stops the compiler from merging it into its callers, so that a
// spec can wait for its name.
#if defined(__SDCC_z80)
#define stop() __asm__("di\n halt")
#define WHOLE
// An .ihx file starts at its lowest address, and this is the first code in it.
void start(void) __naked { __asm__("jp _main"); }
#elif defined(__mips__)
#define stop() __asm__ volatile("li $2, 10\n syscall" ::: "$2", "memory")
#define WHOLE __attribute__((noipa))
#elif defined(__riscv)
#define stop() __asm__ volatile("li a7, 10\n ecall" ::: "a7", "memory")
#define WHOLE __attribute__((noipa))
#else
#error "retro.h is for MIPS, RISC-V and SDCC's Z80"
#endif

// A program that only calculates can define NO_DEVICES first, which leaves out the code of these functions.
#ifndef NO_DEVICES

// Makes the screen black. Call it first.
void open_screen(void);

// `dots` has a byte for each of the 8 lines, with the left dot in bit 7. `colours` is like `ON(RED, BLACK) | BRIGHT`.
void draw_cell(u8 column, u8 row, const u8 *dots, u8 colours);

// The last key that was pressed since the last call, or 0. The keys are 'a' to 'z', '0' to '9', ' ' and '\n'.
char read_key(void);

// Waits until `count` frames have passed since the last wait ended. There are 50 frames in a second.
WHOLE void wait_frames(u8 count);

#ifdef __SDCC_z80
#include "spectrum.h"
#else
#include "mars.h"
#endif

#endif
#endif
