import { describe, expect, it } from "vitest";
import { boot, memory, registers, run } from "./testing/run.ts";

const OLD = { version: "1.1" };

it("keeps waiting interrupts in a snapshot, in their order", async () => {
  const source = "IAS handler\nIAQ 1\nINT 3\nINT 5\nIAQ 0\nSET X, 0\nBRK\n:handler MUL B, 10\nADD B, A\nRFI 0";
  const first = await boot(source);
  while (first.instructions < 4) first.runUntil(first.cycles + 1);
  expect(registers(first, "b")).toEqual([0]);
  const state = first.snapshot();
  first.runUntil(1000);
  for (const machine of [await boot(source), first]) {
    machine.restore(state);
    machine.runUntil(1000);
    expect(registers(machine, "b")).toEqual([35]);
  }
});

describe("where the specs are silent", () => {
  it.each([
    ["a result stored in EX wins", "SET EX, 7\nADD EX, EX\nSET A, EX", {}, [14, 14]],
    ["shift counts are mod 32", "SET A, 3\nSHL A, 33", {}, [6, 0]],
    ["SHR shifts sign bits into EX", "SET A, 0x8000\nSHR A, 20", {}, [0, 0xf800]],
    ["ASR shifts zeros into EX", "SET A, 0x8000\nASR A, 20", {}, [0xffff, 0x0800]],
    ["ADX carries at most 1", "SET A, -1\nSET EX, -1\nADX A, -1", {}, [0xfffd, 1]],
    ["SBX passes a borrow on", "SET EX, -1\nSBX A, 0", {}, [0xffff, 0xffff]],
    ["SBX can carry", "SET A, -1\nSET EX, 1\nSBX A, 0", {}, [0, 1]],
    ["1.7 reads a source PC before the target's word", "SET [0x100], PC\nSET A, [0x100]", {}, [1, 0]],
    ["1.7 pushes the old SP", "SET SP, 0x100\nSET PUSH, SP\nSET A, POP", {}, [0x100, 0]],
    ["1.1 reads a target SP before the pop", "SET PUSH, 0\nADD SP, POP\nSET A, SP", OLD, [0xffff, 0]],
    ["a store to a short literal changes no literal", "SET 5, 9\nSET A, 5", OLD, [5, 0]],
    ["nor does HWN or IAG", "HWN 5\nIAG 6\nSET A, 5\nADD A, 6", {}, [11, 0]],
  ])("%s", async (_, source, options, expected) => {
    const machine = await run(`${source}\n:end SET PC, end`, options);
    expect(registers(machine, "a ex")).toEqual(expected);
  });

  it("faults at an undefined opcode without running it", async () => {
    const machine = await run("SET A, 1");
    expect(machine.fault).toMatchObject({ kind: "undefined-opcode", address: 1 });
    expect([machine.status, machine.cpu.pc, machine.cycles, machine.instructions]).toEqual(["faulted", 1, 1, 1]);
  });

  it("faults when a skip can never end", async () => {
    const IFN_A_A = 0x0013;
    expect((await run(`#fill ${IFN_A_A} 65536`)).fault.kind).toBe("endless-skip");
  });
});

describe("halting", () => {
  it.each([
    ["SUB PC, 1", 2],
    [":self SET PC, self", 2],
    ["SET PC, 0", 1],
    ["SET A, 1\nSET PC, A", 2],
    ["SET EX, 9\nSUB PC, 1", 3],
    ["IFE A, 0\nSUB PC, 1", 4],
    ["IAS 9\nSUB PC, 1", 3],
  ])("%j halts after %i cycles, and time goes on", async (source, cycles) => {
    const machine = await run(source);
    const { instructions } = machine;
    expect([machine.status, machine.cycles]).toEqual(["halted", cycles]);
    machine.runUntil(5000);
    expect([machine.cycles, machine.instructions]).toEqual([5000, instructions]);
  });

  it.each([
    ["a return", "SET PUSH, on\nSET PUSH, self\n:self SET PC, POP"],
    ["a jump that changes the EX it rests on", "SET EX, 1\nSUB PC, EX"],
    ["a jump that counts in I", "SET I, table\n:self STI PC, [I]\n:table DAT self, self, on"],
  ])("%s that lands on itself goes on", async (_, source) => {
    const machine = await run(`${source}\n:on SET X, 1\nBRK`);
    expect([machine.status, machine.cpu.register("x")]).toEqual(["halted", 1]);
  });

  it("does not take a conditional loop, or a jump through the key ring, for the end", async () => {
    expect((await run(":wait IFE [0x9000], 0\nSET PC, wait", OLD, 100)).status).toBe("running");
    expect((await run("SET PC, [0x9000]", OLD, 100)).status).toBe("running");
  });

  it("waits for an armed device, unless its interrupts can never be taken", async () => {
    const arm = "SET A, 3\nSET B, 1\nHWI 1\n";
    expect((await run(`IAS 99\n${arm}BRK`, {}, 100)).status).toBe("running");
    expect((await run(`${arm}BRK`, {}, 100)).status).toBe("halted");
    expect((await run(`IAS 99\nIAQ 1\n${arm}BRK`, {}, 100)).status).toBe("halted");
  });
});

describe("interrupts", () => {
  it("delivers queued messages in order, each at once after RFI", async () => {
    const machine = await run(`
      IAS handler
      SET I, 0x100
      IAQ 1
      INT 7
      INT 8
      IAQ 0
      STI [I], 9
      BRK
      :handler STI [I], A
      RFI`);
    expect(memory(machine, 0x100, 3)).toEqual([7, 8, 9]);
  });

  it("catches fire at the 257th waiting message", async () => {
    const machine = await run("IAQ 1\n:again ADD X, 1\nINT 1\nSET PC, again");
    expect([machine.fault.kind, machine.fault.address, machine.cpu.register("x")]).toEqual([
      "interrupt-overflow",
      2,
      257,
    ]);
  });
});

describe("the debugger's view", () => {
  function watch(machine) {
    const log = [];
    machine.cpu.attach({
      execute: () => false,
      read: (address) => log.push(`r ${address.toString(16)}`),
      write: (address) => log.push(`w ${address.toString(16)}=${machine.cpu.peek(address)}`),
    });
    machine.runUntil(1000);
    return log;
  }

  it.each([
    ["SET [0x100], 5\nADD [0x100], [0x101]", ["w 100=5", "r 101", "r 100", "w 100=5"]],
    ["IFN [0x100], 0\nSET [0x101], POP", ["r 100"]],
    ["JSR 2\nBRK\nRET", ["w ffff=1", "r ffff"]],
    ["HWN [0x100]", ["w 100=3"]],
    ["IAS 3\nINT 1\nBRK\nRFI", ["w ffff=2", "w fffe=0", "r fffe", "r ffff"]],
  ])("reports the data accesses of %j", async (source, expected) => {
    expect(watch(await boot(`${source}\nBRK`))).toEqual(expected);
  });

  it("keeps a call stack through calls and interrupts", async () => {
    const machine = await boot("IAS 5\nJSR 3\nBRK\nINT 1\nRET\nRFI");
    const depths = [];
    while (machine.status === "running") {
      machine.runUntil(machine.cycles + 1);
      depths.push(machine.cpu.calls.frames().map(({ target }) => target));
    }
    expect(depths).toEqual([[], [3], [5, 3], [3], [], []]);
  });

  it("calls a procedure on a halted machine", async () => {
    const machine = await run("BRK\nADD A, 2\nRET");
    machine.cpu.call(1, 0xffff);
    machine.cpu.attach({ execute: (address) => address === 0xffff, read() {}, write() {} });
    machine.runUntil(100);
    expect(registers(machine, "a sp pc")).toEqual([2, 0, 0xffff]);
  });

  it.each([
    ["ADD A, B", "A = 5 + 3 = 8, EX = 0"],
    ["SUB B, A", "B = 3 - 5 = 0xfffe, EX = 0xffff"],
    ["DVI A, -2", "A = 5 / -2 = -2, EX = 0x8000"],
    ["SET [0x8000+B], A", "[0x8003] = A = 5"],
    ["SET PUSH, 7", "[0xffff] = 7"],
    ["STI I, A", "I = A = 5, I = 6, J = 1"],
    ["IFG B, A", "3 > 5 is false, so the next one is skipped"],
    ["JSR 0x100", "push 0x0002, PC = 0x0100"],
    ["HWI 0", "display command 5: dump palette"],
  ])("explains %s and changes nothing", async (source, expected) => {
    const machine = await boot(source);
    machine.cpu.setRegister("a", 5);
    machine.cpu.setRegister("b", 3);
    expect(machine.cpu.explain()).toBe(expected);
    expect(registers(machine, "a b sp pc")).toEqual([5, 3, 0, 0]);
  });
});
