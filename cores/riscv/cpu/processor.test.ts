import { describe, expect, it } from "vitest";
import { Exception } from "../../mars/cpu/exception.ts";
import { encode, FORMS } from "../isa/instructions.ts";
import { Csr, Register } from "../isa/registers.ts";
import { bareProcessor } from "../testing/processor.ts";
import { RiscvCore } from "./core.ts";
import { FPU_OPERATIONS } from "./fpu.ts";

const { a0, gp, zero } = Register;
const [START, HANDLER] = [0x400000, 0x400008];
const op = (name, ...values) => encode(FORMS[name], values);

/** The word, a `nop`, and a handler that only returns. */
function withHandler(word, registers = {}) {
  const processor = bareProcessor(new Uint8Array(Int32Array.of(word, op("addi"), op("uret")).buffer));
  for (const [name, value] of Object.entries({ utvec: HANDLER, ustatus: 1, ...registers }))
    processor.setRegister(name, value);
  return processor;
}

/** False if it raised an exception that no handler took. */
function step(processor) {
  try {
    return processor.run(processor.memory.text, 1);
  } catch (thrown) {
    if (!(thrown instanceof Exception)) throw thrown;
    return processor.enterHandler(thrown);
  }
}

const read = (processor, names) => names.split(" ").map((name) => processor.register(name));

describe("traps, as in RARS", () => {
  it.each([
    ["a misaligned load", op("lw", a0, 1, gp), 4, 0x10008001],
    ["a load from nowhere", op("lw", a0, 8, zero), 5, 8],
    ["a misaligned store", op("sh", a0, 1, gp), 6, 0x10008001],
    ["a store to nowhere", op("sb", a0, 8, zero), 7, 8],
    ["a write to a counter", op("csrrw", zero, Csr.cycle, a0), 2, 0],
    ["an unknown CSR", op("csrrs", a0, 0x300, zero), 2, 0],
    ["a reserved rounding mode", op("fadd.s", 0, 0, 0, 5), -1, 0],
  ])("enters the handler for %s, and comes back", (_, word, cause, value) => {
    const processor = withHandler(word);
    step(processor);
    expect(read(processor, "ucause utval uepc ustatus instret")).toEqual([cause, value, START, 0x10, 0]);
    expect([processor.core.pc, processor.core.calls.depth]).toEqual([HANDLER, 1]);
    step(processor);
    expect([processor.core.pc, processor.core.calls.depth, ...read(processor, "ustatus")]).toEqual([START, 0, 1]);
  });

  it.each([{ ustatus: 0 }, { utvec: 0x400100 }])("does not enter it with %o", (registers) => {
    expect(step(withHandler(op("lw", a0, 1, gp), registers))).toBe(false);
  });

  it("takes a software interrupt after the instruction that raises it", () => {
    const processor = withHandler(op("csrrsi", zero, Csr.uip, 1), { uie: 1 });
    step(processor);
    expect(read(processor, "ucause uepc uip instret")).toEqual([1 << 31, START + 4, 0, 1]);
  });

  it("waits at `wfi`, and goes on after it when a tool interrupts", () => {
    const processor = withHandler(op("wfi"), { uie: 0x100 });
    expect([step(processor), processor.core.pc]).toEqual(["spinning", START]);
    expect([processor.accepts("keyboard"), processor.accepts("timer")]).toEqual([true, false]);
    processor.enterHandler(new Exception("interrupt", ""), "keyboard");
    expect(read(processor, "ucause uepc utval")).toEqual([(1 << 31) | 8, START + 4, 0x40]);
  });
});

it.each([
  [true, [0, 2, 3, -3]],
  [false, [0, 2, 2, -2]],
])("rounds 0.5, 1.5, 2.5 and -2.5 to integers (RARS's ties: %s)", (tiesAway, expected) => {
  const core = new RiscvCore(tiesAway);
  const convert = (value) => {
    core.setSingle(0, value);
    FPU_OPERATIONS["fcvt.w.s"](core, op("fcvt.w.s", a0, 0, 7));
    return core.registers[a0];
  };
  expect([0.5, 1.5, 2.5, -2.5].map(convert)).toEqual(expected);
});
