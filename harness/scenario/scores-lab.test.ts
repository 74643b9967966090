import { describe, expect, it } from "vitest";
import { loadSpec, withProgram } from "../spec/spec.ts";
import { projectFile } from "../testing/command.ts";
import { hostWith } from "../testing/specs.ts";
import { scoreOf } from "./results.ts";
import { ScenarioRunner } from "./runner.ts";

const MODEL = projectFile("games/mips-scores-lab/model.s");
const SPEC = loadSpec("specs/mips-scores-lab.yaml", hostWith());

async function mark(source) {
  const host = hostWith({ "own.s": source });
  const spec = withProgram(SPEC, "own.s", host);
  const runner = new ScenarioRunner(spec, { files: host });
  const results = [];
  for (const scenario of spec.scenarios) results.push(await runner.test(scenario));
  const failed = results.filter(({ passed }) => !passed);
  const tasks = [...new Set(failed.map(({ task }) => /\((\w+)\)/.exec(task)[1]))];
  return { points: scoreOf(results).points, tasks, messages: failed.map(({ failure }) => failure.message).join("\n") };
}

/** The model, with other code for some tasks. */
function withTasks(tasks) {
  return Object.entries(tasks).reduce(
    (source, [label, code]) =>
      source.replace(
        new RegExp(`^${label}:\\n.*?# Your code ends here`, "ms"),
        () => `${label}:\n${code.replaceAll("; ", "\n")}\n#`,
      ),
    MODEL,
  );
}

const changed = (from, to) => MODEL.replace(from, () => to);
const ENTER = "addi $sp, $sp, -16; sw $ra, 0($sp); sw $s0, 4($sp); sw $s1, 8($sp); sw $s2, 12($sp)";
const LEAVE = "lw $ra, 0($sp); lw $s0, 4($sp); lw $s1, 8($sp); lw $s2, 12($sp); addi $sp, $sp, 16";
const DIVIDE = "mtc1 $v0, $f0; cvt.s.w $f0, $f0; mtc1 $t5, $f2; cvt.s.w $f2, $f2; div.s $f0, $f0, $f2";
const ADD_IN_LOOP =
  "li $v0, 0; move $t5, $a1; l: beqz $a1, e; lw $t0, ($a0); add $v0, $v0, $t0; addi $a0, $a0, 4; addi $a1, $a1, -1; j l; e:";

describe("the class scores lab", () => {
  it.each([
    ["the model", MODEL],
    [
      "halving, a bubble sort, saved registers and a loop of additions",
      withTasks({
        total: `li $v0, 0; beqz $a1, t9; lw $v0, ($a0); beq $a1, 1, t9; ${ENTER}; srl $t0, $a1, 1; sub $s1, $a1, $t0; sll $s0, $t0, 2; add $s0, $s0, $a0; move $a1, $t0; jal total; move $s2, $v0; move $a0, $s0; move $a1, $s1; jal total; add $v0, $v0, $s2; ${LEAVE}; t9:`,
        mean: `${ENTER}; move $s0, $a1; jal total; move $t5, $s0; ${DIVIDE}; ${LEAVE}`,
        sort: `${ENTER}; move $s0, $a1; b1: ble $s0, 1, b4; move $s1, $a0; li $s2, 1; b2: lw $t0, ($s1); lw $t1, 4($s1); ble $t0, $t1, b3; sw $t1, ($s1); sw $t0, 4($s1); b3: addi $s1, $s1, 4; addi $s2, $s2, 1; blt $s2, $s0, b2; addi $s0, $s0, -1; j b1; b4: ${LEAVE}`,
        points:
          "add $v0, $a0, $a1; add $v0, $v0, $a2; add $v0, $v0, $a3; li $t1, 6; p1: lw $t0, ($sp); add $v0, $v0, $t0; addi $t1, $t1, -1; bnez $t1, p1",
      }),
    ],
    [
      "other prompts, spacing and case",
      changed("How many scores? ", "Enter the number of scores\\n")
        .replace('"Score: "', '""')
        .replace("Sorted:", "\\nSORTED :  ")
        .replace("Mean: ", "\\nmean:"),
    ],
  ])("gives 100 to %s", async (_, source) =>
    expect(await mark(source)).toEqual({ points: 100, tasks: [], messages: "" }),
  );

  it("gives 0 to the skeleton", async () => {
    expect((await mark(projectFile("games/mips-scores-lab/skeleton.s"))).points).toBe(0);
  });

  it.each([
    ["leaves out z", changed("bgt   $t0, 'z'", "bge   $t0, 'z'"), ["shout"], 93, 'after `shout("z")`'],
    ["never clears its count", changed("li    $v0, 0\nshout_next", "shout_next"), ["shout"], 96, "$v0"],
    ["never moves on", changed("addi  $a0, $a0, 1\n", "\n"), ["shout"], 85, "did not return"],
    ["adds in a loop", withTasks({ total: ADD_IN_LOOP }), ["total"], 94, "must be recursive"],
    ["does not call total", withTasks({ mean: `${ADD_IN_LOOP}; ${DIVIDE}` }), ["mean"], 97, "`total` was not called"],
    [
      "keeps $t5 over a call",
      withTasks({ mean: `${ENTER}; move $t5, $a1; jal total; ${DIVIDE}; ${LEAVE}` }),
      ["mean"],
      97,
      "$t5",
    ],
    ["sorts without signs", changed("ble   $t4", "bleu  $t4"), ["sort"], 90, "of argument 1"],
    ["multiplies", changed("sll   $v0, $v0, 1", "mul $v0, $v0, 2"), ["points"], 97, "`mul`"],
    [
      "counts down in $s0",
      changed("lw    $t0, 0($sp)", "li $s0, 1\naddi $s0, $s0, -1\nlw $t0, 0($sp)"),
      ["points"],
      98,
      "did not restore $s0",
    ],
    ["prints no spaces", changed("li    $a0, ' '\n        li    $v0, 11\n        syscall", ""), ["main"], 85, "607095"],
  ])("takes only its own points from one that %s", async (_, source, tasks, points, message) => {
    expect(await mark(source)).toEqual({ points, tasks, messages: expect.stringContaining(message) });
  });
});
