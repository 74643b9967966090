import { expect, test } from "vitest";
import { specText } from "../scenario/recording.ts";
import { outcomes, specFrom } from "../testing/specs.ts";
import { explore } from "./explore.ts";
import { prepareQuest } from "./prepare.ts";
import { scoutAnswerer } from "./scout.ts";

/** Keys a and d move between places 0 and 9. `atSix` runs on reaching place 6. */
const game = (atSix, more = "") => `version: 1
machine: mips
controls: { left: a, right: d }
${more}
source: |
  .data
  place: .word 0
  flag: .word 0
  .text
  main: li $a0, 20
    li $v0, 32
    syscall
    lw $t0, 0xffff0000
    beqz $t0, main
    lw $t0, 0xffff0004
    li $t1, 0
    bne $t0, 'd', store
    lw $t1, place
    beq $t1, 9, main
    addi $t1, $t1, 1
  store: sw $t1, place
    bne $t1, 6, main
    ${atSix.split("; ").join("\n    ")}
    j main
`;

function search(yaml, wishes = {}, settings = {}) {
  const startThread = () => {
    const answer = scoutAnswerer();
    return { ask: (message) => answer(structuredClone(message)), stop() {} };
  };
  return explore(prepareQuest(specFrom(yaml), wishes).quest, {
    seed: 1,
    moves: 500,
    threads: 1,
    startThread,
    ...settings,
  });
}

function replay(plays, yaml) {
  const scenarios = plays.map(({ scenario }) => scenario);
  return outcomes(specFrom(specText({ extends: "game.yaml" }, scenarios), { "game.yaml": yaml }));
}

test.each([
  ["fault", "lw $t0, 1", "", "faulted"],
  ["always", "li $s1, 1", "always: [registers: { s1: 0 }]", "rule is broken"],
  ["always", "li $t0, 2; sw $t0, place", 'always: [neverFalls: "[place]"]', "has fallen"],
  ["check", "add $t0, $t5, $t5; beqz $t0, main", "", "unset-register"],
  ["hang", "spin: bnez $t1, spin", "", "did not happen"],
])(
  "finds a failure of kind %s, and writes the shortest spec that fails until it is mended",
  async (kind, bug, more, words) => {
    const { failures } = await search(game(bug, more));
    expect(failures).toMatchObject([{ kind, inputs: 6 }]);
    expect(await replay(failures, game(bug, more))).toEqual([expect.stringContaining(words)]);
    expect(await replay(failures, game("nop", more))).toEqual(["passed"]);
  },
);

test.each([
  "jal wait; j main; wait: bnez $t1, wait; jr $ra",
  "jal wait; j main; wait: j wait",
  "jal wait; j main; wait: lw $t0, flag; beqz $t0, wait; jr $ra",
])("takes `%s` for a hang", async (bug) => {
  expect((await search(game(bug))).failures).toMatchObject([{ kind: "hang", inputs: 6 }]);
});

test.each([
  "sw $t1, flag; poll: lw $t0, flag; bnez $t0, poll",
  "li $s7, 1; poll: bnez $s7, poll",
  "poll: li $v0, 32; syscall; bnez $t1, poll",
  "jal show; j main; show: li $v0, 1; syscall; poll: lw $t0, flag; beqz $t0, poll; jr $ra",
  "jal gameOver; j main; gameOver: j gameOver",
])("takes `%s` for a game that is over", async (end) => {
  expect((await search(game(end, "checks: []"))).failures).toEqual([]);
});

test("finds a hang on the MicroPython board", async () => {
  const board = (limit) => `version: 1
machine: micropython
wiring: button pin=4 key=a
controls: { start: a }
source: |
  import machine, time
  button = machine.Pin(4, machine.Pin.IN, machine.Pin.PULL_UP)
  def count(n):
      while n >= ${limit}:
          time.sleep(1)
  presses = 0
  while True:
      if not button.value():
          presses += 1
          count(presses)
          print(presses)
      time.sleep_ms(50)
`;
  const { failures } = await search(board(3), {}, { moves: 10 });
  expect(failures).toMatchObject([{ kind: "hang" }]);
  expect(await replay(failures, board(3))).not.toEqual(["passed"]);
  expect(await replay(failures, board(999))).toEqual(["passed"]);
});

test("starts every play after the spec's setup", async () => {
  const setup = "setup: [run: { ms: 30 }, set: { memory: { place: { word: 3 } } }, press: right]";
  const yaml = game("add $t0, $t5, $t5; beqz $t0, main", setup);
  const { failures } = await search(yaml);
  expect(failures).toMatchObject([{ kind: "check", inputs: 2 }]);
  expect(await replay(failures, yaml)).toEqual([expect.stringContaining("unset-register")]);
});

test.each(["over: j over", "over: li $v0, 32; syscall; j over", "li $v0, 10; syscall"])(
  "takes `%s` for the end of a game",
  async (end) => {
    const { failures, coverage } = await search(game(end));
    expect(failures).toEqual([]);
    // The game never gets back from its end, and that is the only line that it misses.
    expect(coverage[0].missed).toHaveLength(1);
  },
);

test("finds where the output differs from the model answer's", async () => {
  const printing = (number) => game(`li $a0, ${number}; li $v0, 1; syscall`);
  const { failures } = await search(printing(5), { model: specFrom(printing(6)).job });
  expect(failures).toMatchObject([{ kind: "difference", inputs: 6 }]);
  expect(await replay(failures, printing(5))).not.toEqual(["passed"]);
  expect(await replay(failures, printing(6))).toEqual(["passed"]);
});

test("reaches a goal, finds the best value and covers the lines, whatever the number of threads", async () => {
  const yaml = game("six: nop");
  const { goal } = await search(yaml, { reach: "{ label: six }" });
  const one = await search(yaml, { maximize: "[place]" }, { cover: true });
  expect([goal.inputs, one.best.value, one.best.inputs]).toEqual([6, 9, 9]);
  expect(new Set(await replay([goal, one.best, ...one.cover], yaml))).toEqual(new Set(["passed"]));
  expect(await search(yaml, { maximize: "[place]" }, { cover: true, threads: 3 })).toEqual(one);
});

test("works out console input, and does not blame the program for input that is refused", async () => {
  const yaml = `version: 1
machine: mips
source: |
  again: li $v0, 5
  syscall
  bne $v0, 4711, again
  lw $t0, 1
`;
  const { failures } = await search(yaml);
  expect(failures).toMatchObject([{ kind: "fault", inputs: 1, line: 7 }]);
  expect(await replay(failures, yaml)).toEqual([expect.stringContaining("faulted")]);
});

test("names a label that the program lacks", async () => {
  await expect(search(game("nop"), { maximize: "[plaec]" })).rejects.toThrow("there is no label or register `plaec`");
});
