import fc from "fast-check";
import { expect, it } from "vitest";
import { execute, step } from "./execute.ts";
import { FlatBus } from "./testing/flat-bus.ts";
import { Z80 } from "./z80.ts";

const TRIES = 8;

it.each([
  ["on plain memory", false],
  ["through the bus", true],
])("`step` does what the instruction loop does for every opcode, %s", (_, recording) => {
  const cpus = [step, execute].map((run) => ({ run, z: new Z80(new FlatBus(recording)) }));
  const words = fc.array(fc.noBias(fc.nat(0xffff)), { minLength: 8, maxLength: 8 });
  for (const [index, values] of fc.sample(words, { seed: 80, numRuns: 256 * TRIES }).entries()) {
    const [af, bc, de, hl, sp, pc, operand, last] = values;
    const bytes = [index & 0xff, operand & 0xff, operand >> 8, last & 0xff];
    const [stepped, looped] = cpus.map(({ run, z }) => {
      // B is often 1, so that `djnz` goes both ways.
      Object.assign(z, { af, bc: last >> 15 ? 0x100 : bc, de, hl, sp, pc, halted: 0 });
      for (const [at, byte] of bytes.entries()) z.memory[(pc + at) & 0xffff] = byte;
      run(z, 0);
      return JSON.stringify([z.snapshot(), z.bus.events.splice(0)]);
    });
    expect(stepped, `bytes ${bytes}`).toBe(looped);
  }
  expect(Buffer.compare(cpus[0].z.memory, cpus[1].z.memory)).toBe(0);
});
