// Joins picolibc to Linux's system calls, so that one RV32 program runs both in Retrobench and under qemu-riscv32.
// docs/c.md has the command.
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { READ = 63, WRITE = 64, EXIT = 93, BRK = 214 };

static long call(long number, long first, long second, long third) {
  register long a0 __asm__("a0") = first, a1 __asm__("a1") = second, a2 __asm__("a2") = third;
  register long a7 __asm__("a7") = number;
  __asm__ volatile("ecall" : "+r"(a0) : "r"(a1), "r"(a2), "r"(a7) : "memory");
  if (a0 >= 0 || a0 < -4095) return a0;
  errno = -a0;
  return -1;
}

ssize_t read(int file, void *buffer, size_t count) { return call(READ, file, (long)buffer, count); }
ssize_t write(int file, const void *buffer, size_t count) { return call(WRITE, file, (long)buffer, count); }

void _exit(int code) {
  for (;;) call(EXIT, code, 0, 0);
}

void *sbrk(ptrdiff_t more) {
  long end = call(BRK, 0, 0, 0);
  return call(BRK, end + more, 0, 0) == end + more ? (void *)end : (void *)-1;
}

static int put(char c, FILE *file) { return write(1, &c, 1) == 1 ? (unsigned char)c : _FDEV_ERR; }

static int get(FILE *file) {
  unsigned char c;
  return read(0, &c, 1) == 1 ? c : _FDEV_EOF;
}

static FILE console = FDEV_SETUP_STREAM(put, get, NULL, _FDEV_SETUP_RW);
FILE *const stdin = &console, *const stdout = &console, *const stderr = &console;

int main(int argc, char **argv);
extern char __bss_start[], __bss_end[];

// Linux leaves `argc` on the stack, with `argv` after it.
__attribute__((used)) static void start(long *stack) {
  memset(__bss_start, 0, __bss_end - __bss_start);
  exit(main(stack[0], (char **)(stack + 1)));
}

// Thread-local variables, such as `errno`, are kept where the linker put their first values, at the start of the data.
__asm__(".globl _start\n"
        "_start:\n"
        "  .option push\n"
        "  .option norelax\n"
        "  la gp, __global_pointer$\n"
        "  .option pop\n"
        "  la tp, __tls_base\n"
        "  mv a0, sp\n"
        "  tail start\n");
