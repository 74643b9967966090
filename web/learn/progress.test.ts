import { beforeEach, expect, test, vi } from "vitest";
import { fixture } from "../../harness/formats/testing/runs.ts";
import { loadLesson } from "../../harness/lessons/lesson.ts";
import { lessonPages } from "../../harness/lessons/lesson-pages.ts";
import { hostWith } from "../../harness/testing/specs.ts";
import { shelves } from "../storage.ts";
import { Progress } from "./progress.ts";

class Stored {
  getItem(key) {
    return this[key] ?? null;
  }
  setItem(key, text) {
    this[key] = text;
  }
  removeItem(key) {
    delete this[key];
  }
}
beforeEach(() => vi.stubGlobal("localStorage", new Stored()));

const exercise = (folder) => `~~~exercise\n{ spec: ${folder}/e.yaml, solution: a/start.s }\n~~~\n`;
const PREDICT = "~~~predict\n{ question: Q, choices: [1, 2], answer: 1, why: W, proof: [x] }\n~~~\n";
const SPEC = "{ version: 1, program: start.s, scenarios: [{ name: it, steps: [run: { cycles: 1 }] }] }";

function open(second = "nop") {
  const files = { "a/e.yaml": SPEC, "b/e.yaml": SPEC, "a/start.s": "nop", "b/start.s": second };
  const lesson = loadLesson("l.md", hostWith({ ...files, "l.md": `# T\n${exercise("a")}${PREDICT}${exercise("b")}` }));
  const [a, b] = lesson.parts.map(({ machine }) => machine);
  return { progress: new Progress("t", lesson), a, b, prediction: lesson.parts[0].blocks[1] };
}

test("a lesson is solved after both its exercises, and answers outlast a reload", () => {
  const first = open();
  first.progress.solve(first.a);
  first.progress.choose(first.prediction, 2);
  expect(shelves.passed.names()).toEqual([]);
  const { progress, b, prediction } = open();
  progress.solve(b);
  expect([shelves.passed.names(), progress.choiceIn(prediction)]).toEqual([["t"], 2]);
});

test("work that was stored with no edition stays, and a changed exercise sets its own aside", () => {
  localStorage["retrobench.learn.v1:passed:t"] = "true";
  localStorage["retrobench.learn.v1:source:t/e.yaml"] = "first";
  const old = open();
  expect(shelves.passed.names()).toEqual(["t"]);
  shelves.answers.write(old.progress.keyOf(old.b), "second");
  const { progress, a, b } = open("li $t0, 1");
  expect([a, b].map((each) => shelves.answers.read(progress.keyOf(each)))).toEqual(["first", undefined]);
  expect([shelves.passed.names(), progress.earlierCode(a), progress.earlierCode(b)]).toEqual([[], [], ["second"]]);
});

test("stored editions, marks and predictions open", () => {
  Object.assign(localStorage, JSON.parse(fixture("learn-v1-progress.json")));
  const { progress, b, prediction } = open("li $t0, 1");
  expect([progress.choiceIn(prediction), progress.earlierCode(b), shelves.lessonMachine.read()]).toEqual([
    2,
    ["second"],
    "riscv",
  ]);
  progress.solve(b);
  expect(shelves.passed.names()).toEqual(["t"]);
});

test.each([
  [{ "README.md": PREDICT, "notes.md": "", "week.md": PREDICT }, ["week.md"]],
  [{ "README.md": "", "1/lesson.md": "", "2/lesson.md": "" }, ["1/lesson.md", "2/lesson.md"]],
  [{ "Readme.md": "", "a.s": "" }, []],
])("a README is never the lesson: %#", (files, pages) => {
  expect(lessonPages(new Map(Object.entries(files)))).toEqual(pages);
});
