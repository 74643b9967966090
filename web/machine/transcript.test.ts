import { expect, test } from "vitest";
import { GuestConsole } from "../../cores/guest-console.ts";
import { singleFileJob } from "../../harness/program/job.ts";
import { bareMachine, mips, pass, settle } from "./testing/live.ts";
import { shownPassages } from "./transcript.ts";

const ask = "li $v0, 11\nli $a0, '?'\nsyscall\nli $v0, 5\nsyscall\n";
const PROGRAMS = {
  MIPS: mips(`${ask}${ask}li $v0, 11\nli $a0, '!'\nsyscall`),
  "the board": singleFileJob("micropython", "a.py", "input('?')\ninput('?')\nprint(end='!')"),
};
const textOf = (live) =>
  shownPassages(live.emulator.machine.console)
    .map(({ text }) => text)
    .join("");

test.each(Object.keys(PROGRAMS))(
  "on %s, typed lines show once, also in a replay and after going back",
  async (name) => {
    const [live, receiver] = [bareMachine(), bareMachine()];
    await live.start(PROGRAMS[name], { history: true });
    live.run();
    for (const line of ["12\n", "34\n"]) {
      pass(live, 200);
      live.type(line);
    }
    settle(live);
    expect(textOf(live)).toBe("?12\n?34\n!");

    await receiver.adopt(() => live.emulator.fork());
    receiver.run();
    settle(receiver);
    expect(textOf(receiver)).toBe("?12\n?34\n!");

    live.travel((moves) => moves.seek(live.emulator.timeline.inputs[1].cycle));
    settle(live);
    expect(textOf(live)).toMatch(/^\?12\n\??$/);
  },
);

test("a line that is typed ahead waits at the end, and then stands where it was read", () => {
  const console = new GuestConsole();
  console.feed("5\n");
  console.write("n? ");
  expect(shownPassages(console)).toEqual([
    { kind: "printed", text: "n? " },
    { kind: "unread", text: "5\n" },
  ]);
  console.readLine();
  console.write("25");
  expect(shownPassages(console).map(({ kind, text }) => `${kind} ${text}`)).toEqual([
    "printed n? ",
    "typed 5\n",
    "printed 25",
  ]);
});

test("only the end of a long conversation is shown", () => {
  const console = new GuestConsole();
  for (let line = 1; line <= 5000; line++) {
    console.write("> ");
    console.feed(`${line}\n`);
    console.readLine();
  }
  const lines = shownPassages(console)
    .map(({ text }) => text)
    .join("")
    .split("\n");
  expect([lines.length, lines[0], lines.at(-2)]).toEqual([300, "> 4702", "> 5000"]);
});
