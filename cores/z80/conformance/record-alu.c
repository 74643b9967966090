// Records alu.jsonl from libz80ex: gcc record-alu.c -lz80ex -o record-alu && ./record-alu > alu.jsonl
// cpu/alu.test.ts goes through the same inputs, which README.md describes.
#include <stdint.h>
#include <stdio.h>
#include <z80ex/z80ex.h>

enum { ONE_BYTE, TWO_BYTES, WORDS };
static const char *SWEEPS[] = {"oneByte", "twoBytes", "words"};
static const uint8_t EDGES[] = {0, 1, 2, 0x08, 0x0f, 0x10, 0x20, 0x55, 0x7e, 0x7f, 0x80, 0x81, 0xaa, 0xf0, 0xfe, 0xff};

static const struct { const char *source; int code, sweep; } INSTRUCTIONS[] = {
  {"add a,b", 0x80, TWO_BYTES}, {"adc a,b", 0x88, TWO_BYTES}, {"sub b", 0x90, TWO_BYTES}, {"sbc a,b", 0x98, TWO_BYTES},
  {"and b", 0xa0, TWO_BYTES}, {"xor b", 0xa8, TWO_BYTES}, {"or b", 0xb0, TWO_BYTES}, {"cp b", 0xb8, TWO_BYTES},
  {"rrd", 0xed67, TWO_BYTES}, {"rld", 0xed6f, TWO_BYTES}, {"cpi", 0xeda1, TWO_BYTES}, {"cpd", 0xeda9, TWO_BYTES},
  {"inc a", 0x3c, ONE_BYTE}, {"dec a", 0x3d, ONE_BYTE}, {"neg", 0xed44, ONE_BYTE}, {"daa", 0x27, ONE_BYTE},
  {"cpl", 0x2f, ONE_BYTE}, {"scf", 0x37, ONE_BYTE}, {"ccf", 0x3f, ONE_BYTE},
  {"rlca", 0x07, ONE_BYTE}, {"rrca", 0x0f, ONE_BYTE}, {"rla", 0x17, ONE_BYTE}, {"rra", 0x1f, ONE_BYTE},
  {"rlc a", 0xcb07, ONE_BYTE}, {"rrc a", 0xcb0f, ONE_BYTE}, {"rl a", 0xcb17, ONE_BYTE}, {"rr a", 0xcb1f, ONE_BYTE},
  {"sla a", 0xcb27, ONE_BYTE}, {"sra a", 0xcb2f, ONE_BYTE}, {"sll a", 0xcb37, ONE_BYTE}, {"srl a", 0xcb3f, ONE_BYTE},
  {"bit 0,a", 0xcb47, ONE_BYTE}, {"bit 3,a", 0xcb5f, ONE_BYTE}, {"bit 7,a", 0xcb7f, ONE_BYTE},
  {"set 4,a", 0xcbe7, ONE_BYTE}, {"res 4,a", 0xcba7, ONE_BYTE},
  {"add hl,bc", 0x09, WORDS}, {"adc hl,bc", 0xed4a, WORDS}, {"sbc hl,bc", 0xed42, WORDS},
  {"add ix,bc", 0xdd09, WORDS}, {"inc hl", 0x23, WORDS}, {"dec hl", 0x2b, WORDS},
};

static uint8_t memory[0x10000];
static Z80EX_BYTE load(Z80EX_CONTEXT *z, Z80EX_WORD address, int m1, void *user) { return memory[address]; }
static void store(Z80EX_CONTEXT *z, Z80EX_WORD address, Z80EX_BYTE value, void *user) { memory[address] = value; }
static uint32_t mix(uint32_t hash, int value) { return ((hash << 5 | hash >> 27) ^ value) * 16777619; }

int main(void) {
  Z80EX_CONTEXT *z = z80ex_create(load, 0, store, 0, 0, 0, 0, 0, 0, 0);
  for (int i = 0; i < sizeof INSTRUCTIONS / sizeof *INSTRUCTIONS; i++) {
    int code = INSTRUCTIONS[i].code, sweep = INSTRUCTIONS[i].sweep;
    uint32_t results = 1, flags = 1;
    memory[0] = code > 0xff ? code >> 8 : code;
    memory[1] = code;
    for (int n = 0; n < (sweep == ONE_BYTE ? 0x10000 : 0x20000); n++) {
      int f = sweep == ONE_BYTE ? n >> 8 : n >> 16 ? 0xff : 0;
      int hl = sweep == WORDS ? EDGES[n >> 12 & 15] << 8 | EDGES[n >> 8 & 15] : 0x8000;
      int bc = sweep == WORDS ? EDGES[n >> 4 & 15] << 8 | EDGES[n & 15] : (n & 0xff00) | 1;
      z80ex_set_reg(z, regAF, (n & 0xff) << 8 | f);
      z80ex_set_reg(z, regBC, bc);
      z80ex_set_reg(z, regHL, hl);
      z80ex_set_reg(z, regIX, hl);
      z80ex_set_reg(z, regPC, 0);
      memory[0x8000] = bc >> 8;
      do z80ex_step(z);
      while (z80ex_last_op_type(z));
      int af = z80ex_get_reg(z, regAF);
      results = mix(mix(mix(mix(results, af >> 8), z80ex_get_reg(z, regHL)), z80ex_get_reg(z, regIX)), memory[0x8000]);
      flags = mix(flags, af & 0xff);
    }
    printf("{\"source\":\"%s\",\"bytes\":\"%02x\",\"sweep\":\"%s\",\"results\":%u,\"flags\":%u}\n",
           INSTRUCTIONS[i].source, code, SWEEPS[sweep], results, flags);
  }
}
