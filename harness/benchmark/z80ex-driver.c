/*
 * Runs a raw image on libz80ex with flat memory and no devices, from 0x8000 to the first HALT.
 * Reads the image on standard input, and prints the time in ms, the T-states, DE and HL.
 */
#include <stdio.h>
#include <time.h>
#include <z80ex/z80ex.h>

enum { ORIGIN = 0x8000, SIZE = 0x10000 };

static Z80EX_BYTE memory[SIZE];

static Z80EX_BYTE read_memory(Z80EX_CONTEXT *cpu, Z80EX_WORD address, int m1, void *data) { return memory[address]; }
static void write_memory(Z80EX_CONTEXT *cpu, Z80EX_WORD address, Z80EX_BYTE value, void *data) { memory[address] = value; }
static Z80EX_BYTE read_port(Z80EX_CONTEXT *cpu, Z80EX_WORD port, void *data) { return 0xff; }
static void write_port(Z80EX_CONTEXT *cpu, Z80EX_WORD port, Z80EX_BYTE value, void *data) {}
static Z80EX_BYTE read_vector(Z80EX_CONTEXT *cpu, void *data) { return 0xff; }

static double now_ms(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * 1e3 + time.tv_nsec / 1e6;
}

int main(void) {
  if (fread(memory + ORIGIN, 1, SIZE - ORIGIN, stdin) == 0) return 2;
  Z80EX_CONTEXT *cpu =
      z80ex_create(read_memory, NULL, write_memory, NULL, read_port, NULL, write_port, NULL, read_vector, NULL);
  z80ex_set_reg(cpu, regPC, ORIGIN);
  long states = 0;
  double start = now_ms();
  while (!z80ex_doing_halt(cpu)) states += z80ex_step(cpu);
  printf("%f %ld %d %d\n", now_ms() - start, states, z80ex_get_reg(cpu, regDE), z80ex_get_reg(cpu, regHL));
  return 0;
}
