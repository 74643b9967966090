import type { GuestWarning } from "../../cores/events.ts";
import { baseName, type Files } from "../../cores/support/files.ts";
import { watchWithChecks } from "../checks/checker.ts";
import { failureOfFindings, ownFindings } from "../checks/verdict.ts";
import { Emulator, type History } from "../emulator/emulator.ts";
import { SourceErrors, UsageError } from "../errors.ts";
import { buildAsync, type Job } from "../program/job.ts";
import type { RecordedCase } from "../spec/random.ts";
import { jobFor, type RandomCases, type Scenario, type Spec } from "../spec/spec.ts";
import { spell } from "../spec/spelling.ts";
import type { Step } from "../spec/steps.ts";
import { RuleBroken } from "./always.ts";
import { Answers } from "./answers.ts";
import { guestLine, whereabouts } from "./blame.ts";
import type { Coverage } from "./coverage.ts";
import { RandomSearch, type RunCase } from "./random-cases.ts";
import { type Failure, headingOf, plainFailure, type ScenarioResult, StepFailed } from "./results.ts";
import { ScenarioState, type StepSettings } from "./state.ts";
import { StepRunner } from "./step-runner.ts";

const SHOWN_CASE = 600;

export interface RunSettings extends StepSettings {
  coverage?: Coverage;
  history?: History;
  /** What the guest opens, in the place of the job's own files. */
  disk?: Files;
  /** Once it is aborted, a run rejects with `Cancelled`. */
  signal?: AbortSignal;
  /** Whether a failure of this scenario needs a picture of the screen. By default it does. */
  needsScreenshot?(scenario: Scenario): boolean;
  /** Called at power-on, before the first step. */
  onStart?(emulator: Emulator): void;
}

export interface ScenarioFilter {
  /** It has one of these. */
  tags?: readonly string[];
  /** Its name contains this, in any case. */
  name?: string;
}

export function selectScenarios({ scenarios }: Spec, { tags = [], name = "" }: ScenarioFilter): Scenario[] {
  return scenarios.filter(
    (each) =>
      (tags.length === 0 || tags.some((tag) => each.tags.includes(tag))) &&
      [each.name, each.plainName].some((spelt) => spelt.toLowerCase().includes(name.toLowerCase())),
  );
}

/** Runs one spec's scenarios. */
export class ScenarioRunner {
  private readonly spec: Spec;
  private readonly settings: RunSettings;

  constructor(spec: Spec, settings: RunSettings) {
    this.spec = spec;
    this.settings = settings;
  }

  /** Like `run`, but a program that fails to build only under the scenario's own options fails only that scenario. */
  async test(scenario: Scenario): Promise<ScenarioResult> {
    try {
      return (await this.run(scenario)).result;
    } catch (error) {
      const builds = async (job: Job): Promise<boolean> => (await buildAsync(job, this.settings.signal)).ok;
      if (!(error instanceof SourceErrors) || (await builds(jobFor(this.spec, scenario)))) throw error;
      if (!(await builds(this.spec.job))) throw error;
      const { file, path } = scenario.written;
      const message = `with these options the program does not build: ${error.message.split("\n")[0]}`;
      const failure = plainFailure(message, file.place([...path, "options"]));
      return { ...headingOf(scenario), passed: false, ms: 0, failure };
    }
  }

  /** The emulator is left where the scenario ended. Throws `SourceErrors` if the program does not build. */
  async run(scenario: Scenario): Promise<{ result: ScenarioResult; emulator: Emulator }> {
    const { spec, settings } = this;
    const { random } = scenario;
    if (!random) return this.runCase(scenario);
    const { files, disk, signal, coverage } = settings;
    const search = new RandomSearch(
      spec,
      random,
      quietRunner({ files, disk, signal }, (job) => (job === spec.job ? coverage : undefined)),
    );
    const shown = await search.caseToShow();
    const runner = new ScenarioRunner(spec, { ...settings, answers: new Answers(shown.model) });
    const outcome = await runner.runCase({ ...random.scenarioFor(shown.with), name: scenario.name });
    const values = Object.entries(shown.with).map(([name, value]) => `${name} = ${spell(value).slice(0, SHOWN_CASE)}`);
    const { failure } = outcome.result;
    if (failure)
      failure.context = [
        `with ${values.join(", ")}, the smallest random case that was found to fail`,
        ...failure.context.filter((each) => !each.startsWith("with ")),
      ];
    return outcome;
  }

  /** A random scenario's cases, with the model answer's results. */
  record(random: RandomCases): Promise<RecordedCase[]> {
    return new RandomSearch(this.spec, random, quietRunner({ files: this.settings.files })).cases();
  }

  private async runCase(scenario: Scenario): Promise<{ result: ScenarioResult; emulator: Emulator }> {
    const { spec, settings } = this;
    const job = jobFor(spec, scenario);
    await buildAsync(job, settings.signal);
    const emulator = await Emulator.start(job, settings.history, settings.disk);

    settings.onStart?.(emulator);
    const checker = scenario.checks && watchWithChecks(emulator, scenario.checks);

    const state = new ScenarioState(emulator, spec, settings, scenario.steps, scenario.always);
    const stepRunner = new StepRunner(state, scenario.steps);
    const addCoverage = settings.coverage?.watch(emulator);
    let failure: Failure | undefined;
    try {
      await stepRunner.run(settings.signal);
    } catch (error) {
      const failed = error instanceof UsageError ? new StepFailed([{ message: error.message, path: [] }], []) : error;
      if (!(failed instanceof StepFailed)) throw error;
      failure = describeFailure(failed, stepRunner.current as Step, state);
      if (settings.needsScreenshot?.(scenario) ?? true) failure.screenshot = emulator.frame();
    }
    addCoverage?.();
    emulator.removeObservers();
    const findings = checker && ownFindings(checker.findings, spec.provided);
    failure ??= findings && failureOfFindings(findings, emulator, scenario.written);
    return { result: { ...headingOf(scenario), passed: !failure, ms: emulator.ms, failure, findings }, emulator };
  }
}

function quietRunner(settings: RunSettings, coverageOf?: (job: Job) => Coverage | undefined): RunCase {
  return async (spec, scenario, answers) => {
    const runner = new ScenarioRunner(spec, {
      ...settings,
      answers,
      coverage: coverageOf?.(spec.job),
      needsScreenshot: () => false,
    });
    const { result, emulator } = await runner.run(scenario);
    return { failure: result.failure, instructions: emulator.instructions };
  };
}

function describeFailure(
  failed: StepFailed,
  step: Step,
  { emulator, lastCalled, stubbedCalls, warnings }: ScenarioState,
): Failure {
  const { message, mismatches, guest } = failed;
  const rule = failed instanceof RuleBroken ? failed.rule : undefined;
  const written = rule ?? { file: step.file, path: [...step.path, ...Object.keys(step.action)] };
  const { file, line, column } = written.file.place([...written.path, ...mismatches[0].path], "key");
  const callers = (rule ? [...step.callers, step] : step.callers)
    .toReversed()
    .map((caller) => `from line ${caller.file.place(caller.path).line} of ${baseName(caller.file.path)}`);
  const values = Object.entries(step.variables)
    .map(([name, value]) => `${name} = ${spell(value)}`)
    .filter((each) => each.length < 60);
  return {
    message,
    file,
    line,
    column,
    context: [...callers, ...(values.length > 0 ? [`with ${values.join(", ")}`] : []), ...stubbedCalls],
    mismatches: mismatches.map(({ path: _, ...mismatch }) => mismatch),
    guest:
      guest ??
      (lastCalled === undefined
        ? whereabouts(emulator)
        : guestLine(emulator, lastCalled, `${emulator.source.describe(lastCalled)} has returned; it begins at`)),
    hints: warnings.length > 0 ? warnings.map((warning) => describeWarning(warning, emulator)) : undefined,
    cycle: emulator.cycles,
    ms: emulator.ms,
  };
}

function describeWarning({ message, address }: GuestWarning, { source }: Emulator): string {
  const span = address === undefined ? undefined : source.spanAt(address);
  return span ? `line ${span.line} of ${span.file}: ${message}` : message;
}
