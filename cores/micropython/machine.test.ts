import { describe, expect, it } from "vitest";
import { fingerprint } from "../testing/contract.ts";
import { boot, CYCLES_PER_MS, output, pass, run } from "./testing/board.ts";

describe("Python", () => {
  it("is MicroPython 1.27.0, run as __main__", async () => {
    const source = "import sys\nprint(sys.implementation.version[:3], __name__, 2 ** 70, 0.1 + 0.2, f'{255:#x}')";
    expect(await output(source)).toBe("(1, 27, 0) __main__ 1180591620717411303424 0.30000000000000004 0xff");
  });

  it.each([
    [1, "4 2 6 4 4 3 2 4"],
    [2, "4 0 5 6 2 2 1 4"],
  ])("deals from seed %i", async (seed, dealt) => {
    expect(await output("import random\nprint(*[random.randint(0, 6) for _ in range(8)])", { seed })).toBe(dealt);
  });

  it.each([
    ["pass", 0],
    ["import sys\nsys.exit(3)", 3],
    ["raise SystemExit('why')", 1],
    ["from machine import Timer\nTimer(0, period=5, callback=print)\nraise SystemExit", 0],
  ])("ends %j with code %i", async (source, exitCode) => {
    expect(await run(source)).toMatchObject({ status: "exited", exitCode });
  });

  it("waits for console input, and sees its end", async () => {
    const machine = await run("print(input('name? '))\ninput()");
    expect([machine.status, machine.console.text]).toEqual(["input", "name? "]);
    machine.console.feed("Zoë\n");
    expect([pass(machine, 10).status, machine.console.text]).toEqual(["input", "name? Zoë\n"]);
    machine.console.closed = true;
    expect(pass(machine, 10).fault).toMatchObject({ kind: "EOFError", file: "main.py", line: 2 });
  });

  it("may write a character a byte at a time", async () => {
    expect(await output("import sys\nfor b in '€😀'.encode(): sys.stdout.buffer.write(bytes([b]))")).toBe("€😀");
  });
});

describe("a fault", () => {
  it("has the innermost place in the user's files, and a traceback without the board's", async () => {
    const files = { "lib/pins.py": "from machine import Pin\ndef make():\n    Pin(39, Pin.OUT)" };
    const { fault, console } = await run("import pins\n\npins.make()", {
      files,
      name: "my game.py",
      options: { strict: true },
    });
    const message = "ValueError: pin can only be input";
    expect(fault).toEqual({ kind: "ValueError", message, file: "lib/pins.py", line: 3 });
    expect(console.text.split("\n")).toEqual([
      "Traceback (most recent call last):",
      '  File "my game.py", line 3, in <module>',
      '  File "lib/pins.py", line 3, in make',
      message,
      "",
    ]);
  });

  it.each([
    ["x = 1\nif x\n  pass", "SyntaxError", 2],
    ["x = 1\ny = (\n", "SyntaxError", 2],
    ["x = 1\n  y = 2", "IndentationError", 2],
    ["def f():\n  f()\nf()", "RuntimeError", 2],
    ["a = []\na.append(a)\nprint(repr(a))", "RuntimeError", 3],
    ["import re\nre.match('a*', 'a' * 90000)", "RuntimeError", 2],
    ["a = []\nwhile True: a.append([0] * 50)", "MemoryError", 2],
    ["a = None\nwhile True: a = (a,)", "MemoryError", 2],
    ["\nbytearray(10 ** 8)", "MemoryError", 2],
  ])("of %j is a %s on line %i", async (source, kind, line) => {
    expect((await run(source)).fault).toMatchObject({ kind, file: "main.py", line });
  });

  it.each([
    "import uctypes\nuctypes.bytearray_at(2 ** 29, 4)[0] = 1",
    "a, b = [], []\na.append(a)\nb.append(b)\na == b",
  ])("is a crash when %j brings the interpreter down", async (source) => {
    expect((await run(source)).fault.kind).toBe("crash");
  });

  it("comes at the same depth of recursion once the host has optimised the interpreter", async () => {
    const source = "def f(n):\n  try: return f(n + 1)\n  except RuntimeError: return n\nprint(f(0))";
    const cold = await output(source);
    await run("while True: pass");
    await new Promise((resolve) => setTimeout(resolve, 500));
    expect(await output(source)).toBe(cold);
    expect(Number(cold)).toBeGreaterThan(200);
  });
});

describe("the host", () => {
  it.each([
    "while True: pass",
    "sum(range(10 ** 9))",
    "x = 3\nwhile True: x *= x",
    "import re\nre.match('(a|aa)+b', 'a' * 60)",
    "a, b = bytearray(400000), bytearray(400000)\nwhile True: a[:] = b",
    "import time\ntime.sleep(1e30)",
    "from machine import Timer\nTimer(0, period=0, callback=id)",
    "from machine import SPI\nSPI(1, 1).write(bytes(1000))",
  ])("gets control back from %j", async (source) => {
    const machine = await run(source, { ms: 300 });
    expect(machine.status).toBe("running");
    expect(machine.cycles / CYCLES_PER_MS).toBeCloseTo(300, -1);
  });

  it.each([
    ["import js", "ImportError"],
    ["import jsffi", "ImportError"],
    ["import socket", "ImportError"],
    ["import _host\n_host.constructor", "AttributeError"],
    ["open('package.json')", "OSError"],
    ["open('../main/package.json')", "OSError"],
    ["open('../new.txt', 'w')", "OSError"],
    ["open('/rom/machine.py', 'a')", "OSError"],
    ["import os\nos.remove('/rom/time.py')", "OSError"],
    ["import os\nos.mkdir('../x')", "OSError"],
    ["import os\nos.listdir('/tmp')", "OSError"],
  ])("is out of reach of %j", async (source, kind) => {
    expect((await run(source, { files: { "beside.txt": "private" } })).fault.kind).toBe(kind);
  });

  it.each([
    ["open('gone.txt')", "OSError: [Errno 2] ENOENT", "dataFiles"],
    ["open('/rom/new.txt', 'w')", "OSError: 30", "read-only"],
  ])("refuses %s with MicroPython's own error number, and a hint", async (source, message, hint) => {
    expect((await run(source)).fault).toMatchObject({ message, hint: expect.stringContaining(hint) });
  });

  it("shows Python only the program and the board's modules", async () => {
    expect(await output("import os\nprint(os.listdir('/'), os.getcwd())")).toBe("['main.py', 'rom'] /");
  });
});

describe("the garbage collector", () => {
  it("frees what is dropped, and keeps what only C holds", async () => {
    const source = `import gc
def churn(n):
    gc.collect()
    return [bytearray(b"x" * 500), -n][1]
gc.collect()
before = gc.mem_free()
for _ in range(5000): bytearray(1000)
print(sorted([str(n) * 3 for n in range(5)], key=lambda text: churn(int(text))), list(map(churn, range(3))))
gc.collect()
print(before - gc.mem_free() < 20_000, 900_000 < before < 1_048_576)`;
    expect(await output(source)).toBe("['444', '333', '222', '111', '000'] [0, -1, -2]\nTrue True");
  });

  it("lets a program recover from MemoryError", async () => {
    const source =
      "for _ in range(3):\n  a = []\n  try:\n    while True: a.append(bytes(5000))\n  except MemoryError:\n    n = len(a)\n    a.clear()\n    print(n > 180)";
    expect(await output(source)).toBe("True\nTrue\nTrue");
  });
});

describe("evaluate", () => {
  const COUNTER = "import time\nname, n = 'it', 0\ndef f():\n  global n\n  while True: n += 1\nf()";

  it.each([
    ["name", "it"],
    ["[name, 1.5, None]", "['it', 1.5, None]"],
    [' "é\\"" + name', 'é"it'],
    ["n > 1000", "True"],
    ["print('noise') or time.sleep(1) or 7", "7"],
    ["len([bytes(1000) for _ in range(300)])", "300"],
    ["missing", "NameError: name 'missing' isn't defined"],
    ["1 +", "SyntaxError: invalid syntax"],
    ["f()", "RuntimeError: no value after 5 seconds"],
  ])("gives %j as %j, and changes nothing", async (expression, text) => {
    const machine = await run(COUNTER, { ms: 50 });
    const before = fingerprint(machine.snapshot());
    machine.console.echo = () => expect.unreachable();
    expect(machine.evaluate(expression)).toBe(text);
    expect(fingerprint(machine.snapshot())).toBe(before);
  });

  it.each([
    ["exited", "x = 5"],
    ["faulted", "x = 5\n1 / 0"],
    ["faulted", "x = 5\na = None\nwhile True: a = (a,)"],
    ["input", "x = 5\ninput()"],
    ["running", "x = 5\nimport time\ntime.sleep(99)"],
    ["running", "x = 5\nwhile True: 3 ** 9000"],
  ])("works when %s after %j", async (status, source) => {
    const machine = await run(source, { ms: 1000 });
    expect([machine.evaluate("x + 1"), machine.status]).toEqual(["6", status]);
  });

  it.each([
    ["sum(n - n + i for i in range(40000)), time.sleep(1), n", (n) => `(799980000, None, ${n})`],
    ["f()", () => undefined],
  ])("gives %j in slices, for the moment of the first, while the program runs on", async (expression, expected) => {
    const [machine, undisturbed] = [await run(COUNTER, { ms: 50 }), await run(COUNTER, { ms: 50 })];
    const value = expected(machine.evaluate("n"));
    const slices = machine.evaluateInSlices(expression);
    let [next, count] = [slices.next(), 1];
    for (; !next.done; next = slices.next(), count++) for (const each of [machine, undisturbed]) pass(each, 1);
    expect(next.value).toBe(value);
    expect(count).toBeGreaterThan(20);
    expect(fingerprint(machine.snapshot())).toBe(fingerprint(undisturbed.snapshot()));
  });

  it("works at every moment of start-up", async () => {
    const machine = await boot("x = 5");
    for (; machine.status === "running"; pass(machine, 0.05)) expect(machine.evaluate("6 * 7")).toBe("42");
  });
});
