import { Pipeline } from "../analysis/pipeline.ts";
import { type CacheSettings, cacheSettings, type PipelineSettings, pipelineSettings } from "../analysis/settings.ts";
import { Emulator } from "../emulator/emulator.ts";
import { numberOf } from "../emulator/expression.ts";
import { registerNamed } from "../emulator/names.ts";
import { UsageError } from "../errors.ts";
import { isSpecPath } from "../program/file-set.ts";
import { folderOf, inFrontOf } from "../program/folder.ts";
import { mainName, withFile } from "../program/job.ts";
import type { ScenarioResult } from "../scenario/results.ts";
import { ScenarioRunner } from "../scenario/runner.ts";
import { loadSpec, type Spec, type SpecHost } from "../spec/spec.ts";
import type { MachineView } from "./blocks.ts";
import type { Lesson, MachineBlock, Prediction } from "./lesson.ts";
import { runToStartingPoint } from "./starting-point.ts";

/** Throws a `UsageError` for settings that make no model. */
export function modelSettingsOf({ pipeline = {}, cache = {} }: MachineView): {
  pipeline: PipelineSettings;
  cache: CacheSettings;
} {
  return { pipeline: pipelineSettings(pipeline), cache: cacheSettings(cache) };
}

/** Runs a spec's scenarios on the student's source. Throws `SourceErrors` if it does not build. */
export function markExercise(
  spec: Spec,
  source: string,
  host: SpecHost,
  signal?: AbortSignal,
): Promise<ScenarioResult[]> {
  return runAll({ ...spec, job: withFile(spec.job, mainName(spec.job), source) }, host, signal);
}

async function runAll(spec: Spec, files: SpecHost, signal?: AbortSignal): Promise<ScenarioResult[]> {
  const runner = new ScenarioRunner(spec, { files, signal });
  const results: ScenarioResult[] = [];
  for (const scenario of spec.scenarios) results.push(await runner.test(scenario));
  return results;
}

/**
 * What is wrong with a lesson, found by running it: each solution must pass and each starting point fail, and each
 * prediction's proof must pass with its answer and with no other choice.
 */
export async function auditLesson({ path, parts, host }: Lesson, signal?: AbortSignal): Promise<string[]> {
  const problems: string[] = [];
  for (const { blocks, machine } of parts) {
    for (const block of blocks) {
      if (!machine || block.kind === "prose") continue;
      const found =
        block.kind === "predict" ? auditPrediction(block, machine, host, signal) : auditMachine(block, host, signal);
      const problem = await found.catch((error) => {
        if (error instanceof UsageError) return error.message;
        throw error;
      });
      if (problem) problems.push(`${path}:${block.line}: ${problem}`);
    }
  }
  return problems;
}

async function auditMachine(machine: MachineBlock, host: SpecHost, signal?: AbortSignal): Promise<string | undefined> {
  const { spec, view, exercise } = machine;
  const emulator = await Emulator.start(spec.job);
  const settings = modelSettingsOf(view);
  runToStartingPoint(emulator, view.from);
  // It refuses a CPU that does not fit it.
  if (view.pipeline) emulator.observe(new Pipeline(emulator, settings.pipeline));
  for (const name of view.registers ?? []) registerNamed(emulator.cpu.architecture, name);
  if (view.memory) numberOf(view.memory.at, emulator);
  if (!exercise) return undefined;
  const failed = (await markExercise(spec, exercise.solution, host, signal)).find(({ passed }) => !passed);
  if (failed) return `the solution fails "${failed.name}": ${failed.failure?.message}`;
  const start = await runAll(spec, host, signal);
  return start.every(({ passed }) => passed)
    ? "the starting point already passes, so the student has nothing to do"
    : undefined;
}

async function auditPrediction(
  { choices, answer, proof }: Prediction,
  { spec }: MachineBlock,
  host: SpecHost,
  signal?: AbortSignal,
): Promise<string | undefined> {
  const PATH = "(proof)";
  const scenarios = [{ name: "proof", cases: choices.map(({ value }) => ({ answer: value })), steps: proof }];
  const data = { version: 1, [isSpecPath(spec.path) ? "extends" : "program"]: spec.path, scenarios };
  const text = JSON.stringify(data, undefined, 1);
  const withProof = { shipped: host.shipped, ...inFrontOf(host, folderOf(new Map([[PATH, text]]))) };
  const results = await runAll(loadSpec(PATH, withProof), host, signal);
  const { failure } = results[choices.findIndex(({ value }) => value === answer)];
  if (failure) return `the machine disagrees with the answer: ${failure.message}`;
  const wrong = choices.find(({ value }, index) => value !== answer && results[index].passed);
  return wrong && `the proof also passes with the wrong choice "${wrong.say}"`;
}
