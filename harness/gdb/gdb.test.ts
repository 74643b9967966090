import { spawn, spawnSync } from "node:child_process";
import { describe, expect, onTestFinished, test } from "vitest";
import { compile, lacksCompilers } from "../../cores/elf/testing/compile.ts";
import { folderWith, retrobench, startRetrobench } from "../testing/command.ts";

const skipWithoutGdb = !process.env.CI && spawnSync("gdb-multiarch", ["--version"]).status !== 0;

/** Reads a number, stores it and its double, prints that, and exits with 3. */
const MIPS = `.data
n:  .word 7
.text
    li $v0, 5
    syscall
    lui $t0, 0x1001
    sw $v0, ($t0)
    add $a0, $v0, $v0
    sw $a0, ($t0)
    lw $a0, ($t0)
    li $v0, 1
    syscall
    li $a0, 3
    li $v0, 17
    syscall
`;

async function serveToGdb(files, ...flags) {
  const cwd = folderWith(files);
  const server = startRetrobench(["gdb", Object.keys(files)[0], "--port", "0", ...flags], { cwd });
  const [remote] = await server.printed(/target remote 127\.0\.0\.1:\d+(?=\n)/);
  /** Gives the real GDB some commands. `said` is all that it has printed, once it has ended. */
  const connect = (commands, ...args) => {
    const script = [remote, ...commands].flatMap((command) => ["-ex", command]);
    const child = spawn("sh", ["-c", 'exec gdb-multiarch -nx -batch "$@" 2>&1', "gdb", ...script, ...args], { cwd });
    onTestFinished(() => child.kill());
    return { child, said: child.stdout.toArray().then((chunks) => chunks.join("")) };
  };
  return { server, connect };
}

function expectInOrder(text, parts) {
  const pattern = parts.map((part) => part.replace(/[$()*+.?[\]{}]/g, "\\$&")).join("[^]*");
  expect(text).toMatch(new RegExp(pattern));
}

describe.skipIf(skipWithoutGdb)("the real GDB", () => {
  test("breaks, watches, goes back and edits on MIPS, and a second one starts afresh", async () => {
    const { server, connect } = await serveToGdb({ "double.s": MIPS });
    server.child.stdin.write("21\n");
    const { said } = connect([
      ...["break *0x400008", "continue", "print $v0", "delete"],
      ...["watch *(int *)0x10010000", "continue", "continue", "print/x $pc"],
      ...["reverse-continue", "print/x $pc", "reverse-stepi", "reverse-stepi", "reverse-continue", "delete"],
      ...["rwatch *(int *)0x10010000", "continue", "delete", "reverse-stepi"],
      ...["set *(int *)0x10010000 = 1234", "set $f1 = 1.5", "print $f1", "x/x 0", "continue"],
    ]);
    expectInOrder(await said, [
      ...["Breakpoint 1, 0x00400008", "$1 = 21"],
      ...["Old value = 7\nNew value = 21", "Old value = 21\nNew value = 42", "$2 = 0x400018"],
      ...["Old value = 42\nNew value = 21", "$3 = 0x400014", "Old value = 21\nNew value = 7"],
      ...["No more reverse-execution history", "Value = 42\n0x0040001c"],
      ...["$4 = 1.5", "Cannot access memory at address 0x0", "1234", "exited with code 03"],
    ]);
    await server.printed(/1234/);
    expect(await connect(["x/d 0x10010000"]).said).toContain("0x10010000:\t7");
  });

  test("knows RISC-V's registers, doubles among them, and watches in both directions", async () => {
    const source = `.data\nn: .word 7\n.text
      li a0, 21\nfcvt.d.w fa0, a0\nlui t0, 0x10010\nsw a0, 0(t0)\nfmv.d fa0, fa1\nli a7, 3\necall\nli a7, 10\necall`;
    const { connect } = await serveToGdb({ "a.s": source }, "--machine", "riscv");
    const { said } = connect([
      ...["awatch *(int *)0x10010000", "continue", "print $fa0.double", "print $a0", "stepi", "reverse-continue"],
      ...["print/x $pc", "print $ucause", "delete", "set $fa1 = 0.1", "continue"],
    ]);
    expectInOrder(await said, [
      ...["Old value = 7\nNew value = 21", "$1 = 21", "$2 = 21", "Old value = 21\nNew value = 7"],
      ...["$3 = 0x40000c", "$4 = 0", "0.1", "exited normally"],
    ]);
  });

  test.skipIf(lacksCompilers).each(["MIPS, GCC", "RISC-V, GCC"])("debugs C both ways: %s", async (toolchain) => {
    const { bytes, files } = compile(toolchain, "shapes.c", ["-O0"]);
    const { connect } = await serveToGdb({ program: bytes, ...files });
    const commands = [
      ...["break factorial if n == 1", "continue", "backtrace", "delete", "finish", "print corners"],
      ...[
        "watch calls",
        "reverse-continue",
        "delete",
        "reverse-step",
        "reverse-finish",
        "print sum6(1, 1, 1, 1, 1, 2)",
      ],
      ...["tbreak 40", "continue", "print total", "reverse-next", "set var total = 1000", "continue"],
    ];
    const said = await connect(commands, "program").said;
    expect(said).not.toContain("cannot run");
    expectInOrder(said, [
      ...["factorial (n=1)", "factorial (n=2)", "factorial (n=3)", "main () at shapes.c:38"],
      ...["Value returned is $1 = 1", "{{x = 1, y = -2}, {x = 3, y = 4}}", "Old value = 3\nNew value = 2"],
      ...["calls++;", "result = n * factorial(n - 1);", "$3 = 27"],
      // Twice 3!, and the letters a and b.
      ...["$4 = 207", "for (int i", "1003", "exited normally"],
    ]);
  });

  test.skipIf(lacksCompilers)("obeys an editor, which speaks GDB's machine interface", async () => {
    const { bytes, files } = compile("MIPS, GCC", "shapes.c", ["-O0"]);
    const { connect } = await serveToGdb({ program: bytes, ...files });
    const commands = [
      ...["-gdb-set mipsfpu double", "-break-insert -f shapes.c:23", "-exec-continue", "-thread-info"],
      ...[
        "-stack-list-frames 0 9",
        "-var-create - * n",
        "-exec-next --reverse",
        "-stack-info-frame",
        "-data-evaluate-expression scaled(6,3)",
      ],
    ];
    const { said } = connect(
      commands.map((command) => `interpreter-exec mi "${command}"`),
      "program",
    );
    expectInOrder(await said, [
      ...["Breakpoint 1", 'threads=[{id="1"', 'func="factorial"', 'func="main"', 'value="3",type="int"'],
      ...['line="22"', 'value="4.5"'],
    ]);
  });

  test("can stop after a branch of a program that has no delay slots", async () => {
    const { connect } = await serveToGdb({ "a.s": "nop\nbne $0, $0, end\nli $t0, 5\nend: nop" });
    expectInOrder(await connect(["watch $pc == 0x400008", "continue", "print/x $pc"]).said, ["$1 = 0x400008"]);
  });

  test("stops at a fault with its reason, and can go back from it", async () => {
    const { connect } = await serveToGdb({ "bad.s": "li $t0, 5\nli $t0, 6\nlw $t1, ($t0)" });
    expectInOrder(await connect(["continue", "reverse-stepi", "reverse-stepi", "print $t0"]).said, [
      ...["bad.s:3", "SIGSEGV", "0x00400008", "$1 = 5"],
    ]);
  });

  test.each([
    ["runs for ever", "loop: addiu $t0, $t0, 1\nj loop"],
    ["waits for input", "li $v0, 5\nsyscall"],
  ])("interrupts a program that %s", async (_, rest) => {
    const { server, connect } = await serveToGdb({ "a.s": `li $a0, '@'\nli $v0, 11\nsyscall\n${rest}` });
    const { child, said } = connect(["continue", "print $a0"]);
    await server.printed(/@/);
    child.kill("SIGINT");
    expectInOrder(await said, ["SIGINT", "$1 = 64"]);
  });
});

test("a machine that GDB does not know is refused", async () => {
  expect(await retrobench(["gdb", "snake"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("GDB does not"),
  });
});
