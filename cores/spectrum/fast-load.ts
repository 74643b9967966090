/** Does at once what the ROM's LD-BYTES routine does with a block from tape. */
import { CARRY, cp } from "../z80/cpu/alu.ts";
import type { Z80 } from "../z80/cpu/z80.ts";

export const LD_BYTES = 0x0556;

/**
 * A is the wanted flag byte, IX the address and DE the length; carry says load rather than verify.
 * It leaves carry set if all went well, and interrupts on.
 */
export function fastLoad(z: Z80, block: Uint8Array, poke: (address: number, value: number) => void): void {
  const loading = z.f & CARRY;
  let good = block[0] === z.a;
  let at = 1;
  z.h = z.l = block[0] ?? 0;
  while (good && z.de > 0 && at < block.length) {
    z.l = block[at++];
    z.h ^= z.l;
    if (loading) {
      poke(z.ix, z.l);
      z.probe?.write(z.ix, 1);
    } else if (z.bus.peek(z.ix) !== z.l) {
      good = false;
      break;
    }
    z.ix = (z.ix + 1) & 0xffff;
    z.de--;
  }
  // The byte after the wanted ones is taken for the checksum, however long the block is.
  if (good && at < block.length) {
    z.l = block[at];
    z.a = z.h ^= z.l;
    cp(z, 1);
  } else {
    z.f = 0;
  }
  z.iff1 = z.iff2 = 1;
}
