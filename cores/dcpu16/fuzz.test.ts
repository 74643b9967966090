import fc from "fast-check";
import { expect, it } from "vitest";
import { fingerprint } from "../testing/contract.ts";
import { build } from "../testing/start.ts";
import { dcpu16 } from "./backend.ts";
import { decodeWord } from "./encoding.ts";
import { boot, SEEDED } from "./testing/run.ts";

const PIECES = `SET ADD IFE JSR HWI RFI JMP RET DAT ORG .reserve .align #fill #define .equ equ #include #macro .macro
  .endmacro .if .ifdef .else .endif .end :.l .l HCF m m( m() n :n n: A O EX SP PC PUSH POP PEEK PICK LONG [ ] ( ) { } , , : = + - * / << ? $ 0 1 31 0xffff
  99999999999 0x " ' "a" "inc" p"ab" '' \\ ; # . é “ constructor __proto__`.split(/\s+/);

it("answers any text with a result or a diagnostic", () => {
  const line = fc.array(fc.constantFrom(...PIECES), { maxLength: 6 }).map((pieces) => pieces.join(" "));
  const lines = fc.array(fc.oneof({ arbitrary: line, weight: 9 }, fc.string({ unit: "binary" })), { maxLength: 8 });
  const property = fc.property(lines, lines, (main, included) => {
    const program = build(dcpu16, main.join("\n"), { files: { inc: included.join("\n") } });
    expect(program.ok).toBe(!program.diagnostics.some(({ severity }) => severity === "error"));
    for (const { line, column } of program.diagnostics) expect(Math.min(line, column)).toBeGreaterThan(0);
  });
  fc.assert(property, { ...SEEDED, numRuns: 1000 });
});

it("answers any bytes with a result or a diagnostic", () => {
  const property = fc.property(fc.uint8Array(), fc.constantFrom(...dcpu16.extensions), (bytes, extension) => {
    const { ok, diagnostics } = build(dcpu16, bytes, { name: `a${extension}` });
    expect(ok || diagnostics.length > 0).toBe(true);
  });
  fc.assert(property, { ...SEEDED, numRuns: 300 });
});

const PRELUDES = {
  "1.1": "",
  "1.7": "IAS handler\nSET B, 1\nHWI 2\nSET A, 2\nHWI 2\nSET A, 3\nHWI 1",
};

/** Memory is tiled with the random code, so every jump lands in code and every store modifies it. */
it.each(["1.1", "1.7"])("runs random, self-modifying code the same with and without a probe on %s", async (version) => {
  const instruction = fc.nat(0xffff).filter((word) => decodeWord(version, word).info !== undefined);
  let executed = 0;
  let addressBits = 0;
  const note = (address) => {
    addressBits |= address;
  };
  const property = fc.asyncProperty(fc.array(instruction, { minLength: 61, maxLength: 61 }), async (words) => {
    const source = `${PRELUDES[version]}\nJMP 0x100\n:handler ${version === "1.7" ? "ADD Z, X\nRFI" : ""}`;
    const [fast, probed] = [await boot(source, { version }), await boot(source, { version })];
    probed.cpu.attach({
      execute: () => executed++ % 50 === 0 && probed.cpu.explain() === "",
      read: note,
      write: note,
    });
    for (const machine of [fast, probed]) {
      for (let address = 0x100; address < 0x10000; address++) machine.cpu.poke(address, words[address % words.length]);
      machine.runUntil(100);
      machine.setKey("k", true);
      machine.runUntil(4000);
    }
    expect(addressBits >>> 16).toBe(0);
    expect(fingerprint(probed.snapshot())).toBe(fingerprint(fast.snapshot()));
  });
  await fc.assert(property, { ...SEEDED, numRuns: 40 });
  expect(executed).toBeGreaterThan(5000);
});
