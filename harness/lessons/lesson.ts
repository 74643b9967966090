import type * as z from "zod";
import { LIMITS } from "../../cores/limits.ts";
import { baseName, pathBeside } from "../../cores/support/files.ts";
import { decodeText } from "../../cores/support/text.ts";
import { UsageError } from "../errors.ts";
import { openProgram } from "../program/target.ts";
import { loadSpec, type Spec, type SpecHost } from "../spec/spec.ts";
import { YamlFile } from "../spec/yaml-file.ts";
import { type AnswerValue, exerciseBlock, type MachineView, machineBlock, predictBlock } from "./blocks.ts";

export interface Prose {
  kind: "prose";
  markdown: string;
}

export interface Prediction {
  kind: "predict";
  /** In the lesson's file. */
  line: number;
  question: string;
  choices: { say: string; value: AnswerValue }[];
  answer: AnswerValue;
  why: string;
  /** A spec's steps, which pass only when `${answer}` is the right one. */
  proof: unknown[];
}

export interface MachineBlock {
  kind: "machine";
  line: number;
  spec: Spec;
  view: MachineView;
  /** Its source is then the student's, and `spec` checks it. */
  exercise?: { solution: string; hint?: string; explore?: boolean };
}

/** One machine, and the text that is read beside it. */
export interface Part {
  blocks: (Prose | Prediction | MachineBlock)[];
  machine?: MachineBlock;
}

export interface Lesson {
  path: string;
  title: string;
  parts: Part[];
  host: SpecHost;
}

const FENCE = /^(`{3,}|~{3,})\s*(\S*)/;
/** One of our own blocks may be indented, as in a list. */
const OWN_FENCE = /^[ \t]*(`{3,}|~{3,})\s*(machine|exercise|predict)(?!\S)/i;

/** The text of the first heading. It is cheap, for lists of lessons. */
export function titleOf(markdown: string): string | undefined {
  return /^# +(.*\S)/m.exec(markdown)?.[1];
}

/** Throws a `UsageError` that names the file and line. */
export function loadLesson(path: string, host: SpecHost): Lesson {
  const content = host.read(path);
  if (content === undefined) throw new UsageError(`cannot find the lesson ${path}`);
  if (content.length > LIMITS.specBytes)
    throw new UsageError(`${path} is over the limit of ${LIMITS.specBytes >> 20} MB`);
  const lines = decodeText(content).text.split(/\r?\n/);
  const title = titleOf(lines.find((line) => line.trim()) ?? "");
  if (!title) throw new UsageError(`${path}:1: a lesson begins with its title, as in "# The stack"`);

  const parts: Part[] = [{ blocks: [] }];
  /** Where in the last part its latest heading is. A further machine takes that section with it. */
  let section: number | undefined;
  const add = (block: Part["blocks"][number]): void => {
    if (block.kind === "machine") {
      const { machine, blocks } = parts[parts.length - 1];
      if (machine) parts.push({ blocks: blocks.splice(section ?? blocks.length) });
      parts[parts.length - 1].machine = block;
      section = undefined;
    }
    parts[parts.length - 1].blocks.push(block);
  };
  const prose: string[] = [];
  const endProse = (): void => {
    const markdown = prose.splice(0).join("\n");
    if (markdown.trim()) add({ kind: "prose", markdown });
  };

  for (let at = lines.findIndex((line) => line.trim()) + 1; at < lines.length; at++) {
    const [, fence, word] = OWN_FENCE.exec(lines[at]) ?? FENCE.exec(lines[at]) ?? [];
    if (!fence) {
      if (lines[at].startsWith("## ")) {
        endProse();
        section = parts[parts.length - 1].blocks.length;
      }
      prose.push(lines[at]);
      continue;
    }
    const closers = [fence, lines[at].slice(0, lines[at].indexOf(fence)) + fence];
    let end = at + 1;
    while (end < lines.length && !closers.some((closer) => lines[end].startsWith(closer))) end++;
    if (end === lines.length) throw new UsageError(`${path}:${at + 1}: this block is never closed with ${fence}`);
    const kind = word.toLowerCase();
    if (kind === "machine" || kind === "exercise" || kind === "predict") {
      endProse();
      // Blank lines before it make its line numbers those of the lesson.
      const file = new YamlFile(path, "\n".repeat(at + 1) + lines.slice(at + 1, end).join("\n"));
      add(kind === "predict" ? readPrediction(file, at + 1) : readMachine(file, at + 1, kind, host));
    } else prose.push(lines.slice(at, end + 1).join("\n"));
    at = end;
  }
  endProse();
  const orphan = parts.find(({ machine }) => !machine)?.blocks.find((block) => block.kind === "predict");
  if (orphan) throw new UsageError(`${path}:${orphan.line}: a prediction needs a \`machine\` block in the same lesson`);
  return { path, title, parts, host };
}

function read<Schema extends z.ZodType>(file: YamlFile, schema: Schema): z.infer<Schema> {
  return file.check(schema, file.data ?? {});
}

function readPrediction(file: YamlFile, line: number): Prediction {
  const data = read(file, predictBlock);
  const choices = data.choices.map((each) => (typeof each === "object" ? each : { say: String(each), value: each }));
  if (choices.filter(({ value }) => value === data.answer).length !== 1)
    throw file.error(["answer"], "the answer must be the value of exactly one of the choices");
  return { kind: "predict", line, ...data, choices };
}

function readMachine(file: YamlFile, line: number, kind: "machine" | "exercise", host: SpecHost): MachineBlock {
  const find = (key: string, name: string): string => {
    const path = (key === "spec" && host.shipped.get(name)) || pathBeside(file.path, name);
    if (host.read(path) === undefined) throw file.error([key], `cannot find the file "${name}"`);
    return path;
  };
  if (kind === "machine") {
    const { program, spec = "", ...view } = read(file, machineBlock);
    const opened =
      program === undefined ? loadSpec(find("spec", spec), host) : openProgram(find("program", program), host);
    return { kind: "machine", line, spec: opened, view };
  }
  const { spec, solution, hint, explore, ...view } = read(file, exerciseBlock);
  const opened = loadSpec(find("spec", spec), host);
  if (opened.scenarios.length === 0) throw file.error(["spec"], `${baseName(spec)} has no scenarios to check with`);
  const solved = decodeText(host.read(find("solution", solution)) ?? "").text;
  return { kind: "machine", line, spec: opened, view, exercise: { solution: solved, hint, explore } };
}
