import { expect, it } from "vitest";
import { boot, output, PANEL, pass, run } from "./testing/board.ts";

const ASYNCIO = `import uasyncio as asyncio, time
async def after(ms, text):
    await asyncio.sleep_ms(ms)
    print(text, end=" ")
    return ms
async def main():
    event = asyncio.Event()
    asyncio.create_task(after(900, "never")).cancel()
    print(await asyncio.gather(after(30, "b"), after(10, "a")), await asyncio.wait_for(after(1, "c"), 1))
    try:
        await asyncio.wait_for_ms(event.wait(), 20)
    except asyncio.TimeoutError:
        return "late"
print(asyncio.run(main()))`;

const THREADS = `import _thread, time, gc
log = []
def work(name):
    kept = [name * 2]
    for _ in range(2):
        time.sleep_ms(20)
        log.append(kept[0])
    _thread.exit()
_thread.start_new_thread(work, ("t",))
try: _thread.start_new_thread(work, ("u",))
except OSError: log.append("busy")
while len(log) < 3:
    gc.collect()
    junk = [[n] for n in range(50)]
time.sleep_ms(5)
_thread.start_new_thread(lambda: time.sleep_ms(50) or print(log), ())`;

const VIPER = `class A:
    @micropython.viper
    @staticmethod
    def f(words: ptr16, n: int) -> int:
        words[1] = 0x1abcd
        ptr8(words)[0] = 0x1ff
        return n << 31
data = bytearray(4)
print(A.f(data, 1), data.hex())`;

const FILES = `import os
with open("/Game/best", "w+") as f:
    f.write("120")
    f.seek(1)
    print(f.read())
with open("best", "a") as f: f.write("!")
os.mkdir("old")
os.rename("level.txt", "old/1")
os.chdir("old")
print(open("../best").read(), open("1").read(), os.listdir("/"))`;

it.each([
  ["asyncio", ASYNCIO, "a b c [30, 10] 1\nlate"],
  ["a second thread", THREADS, "['busy', 'tt', 'tt']"],
  ["viper", VIPER, "-2147483648 ff00cdab"],
  ["files", FILES, "20\n120! one ['best', 'main.py', 'old', 'rom']"],
  [
    "its time after sys.modules is emptied",
    "import sys\nsys.modules.clear()\nimport time, utime, machine\ntime.sleep_ms(500)\nutime.sleep(1)\nprint(time.time(), machine.Pin(26)())",
    "1 1",
  ],
  [
    "a short FrameBuffer",
    "from framebuf import *\nprint(FrameBuffer(bytearray(b'\\x80' * 5), 7, 7, MONO_HLSB).pixel(0, 4))",
    "1",
  ],
  [
    "a Pico's names",
    "import sys, os\nmachine.Pin('LED', 1).high()\nprint(sys.platform, os.uname().machine)",
    "rp2 Raspberry Pi Pico with RP2040",
  ],
  [
    "any number of timers",
    "for n in range(6): machine.Timer(-1, mode=0, period=n + 1, callback=lambda t, n=n: print(n, end=''))",
    "012345",
  ],
  ["a network with nothing on it", "import network\nprint(network.WLAN(network.STA_IF).scan())", "[]"],
])("has %s", async (_, source, printed) => {
  expect(await output(source, { files: { "level.txt": "one" } })).toBe(printed);
});

it("takes written files back with a snapshot", async () => {
  const machine = await run("import time\nf = open('log', 'w')\nwhile True:\n  f.write('a')\n  time.sleep_ms(100)", {
    ms: 150,
  });
  const before = machine.snapshot();
  pass(machine, 300).restore(before);
  expect(machine.writtenFiles()).toEqual(new Map([["log", Uint8Array.of(97, 97)]]));
});

it("imports from other folders, and under other names", async () => {
  const setup = { files: { "../x/a.py": "N = 1", "tft.py": "N = 2" }, options: { libraries: ["../x", "b=tft.py"] } };
  expect(await output("import a, b\nprint(a.N, b.N)", setup)).toBe("1 2");
});

it("warns once, with the line, where a real board raises an error", async () => {
  const source = "import time\nfor _ in range(3):\n  time.sleep_ms(1.5)";
  const machine = await boot(source);
  const events = [];
  machine.listener = (event) => events.push(event.message);
  expect(pass(machine, 100).status).toBe("exited");
  expect(events).toEqual([expect.stringMatching(/^line 3 of main.py: .*TypeError/)]);
  expect((await run(source, { options: { strict: true } })).fault).toMatchObject({ kind: "TypeError", line: 3 });
});

it("draws with the st7735 module far nearer to the 4 ms on the wire than to the 100 ms of bytecode", async () => {
  const source = `${PANEL}import time\nt = time.ticks_ms()\nfor n in range(160): tft.fill_rect(n, 0, 6, 6, 1)\nprint(time.ticks_ms() - t)`;
  expect(Number(await output(source))).toBeLessThan(30);
});

it.each([
  "raise ValueError('\\x1b[2J')",
  "def f(t): raise ValueError('\\x1b[2J')\nmachine.Timer(0, mode=0, period=1, callback=f)",
])("keeps the escape character of %j from the terminal", async (source) => {
  const { console, fault } = await run(source);
  expect(console.text).toContain("ValueError: ?[2J");
  expect(fault?.message ?? "").not.toContain("\x1b");
});
