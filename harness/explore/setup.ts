/** A spec's `setup`, as the start of every play. */
import { NO_FILES } from "../../cores/support/files.ts";
import type { Emulator } from "../emulator/emulator.ts";
import { SourceErrors, UsageError } from "../errors.ts";
import { StepFailed } from "../scenario/results.ts";
import { ScenarioState } from "../scenario/state.ts";
import { StepRunner } from "../scenario/step-runner.ts";
import type { Spec } from "../spec/spec.ts";
import type { Step } from "../spec/steps.ts";
import { YamlFile } from "../spec/yaml-file.ts";
import type { Quest } from "./quest.ts";

/** A step as plain data, with every `repeat` written out. */
export type Action = Omit<Step["action"], "repeat">;

/** Moves last whole frames, so this comes after the setup. */
export const TO_FRAME_END = { run: { frames: 1 } };
const MOST_ACTIONS = 10_000;

/** Gives the reason instead, if a search cannot start after the setup. */
export function actionsOf({ setup }: Spec): Action[] | string {
  const actions: Action[] = [];
  const add = (steps: readonly Step[]): void => {
    for (const { repeat, ...action } of steps.map((step) => step.action)) {
      // An `expect` changes nothing, and may need files.
      if (!repeat && !action.expect) actions.push(action);
      for (let time = 0; repeat && time < Math.min(repeat.times, MOST_ACTIONS - actions.length + 1); time++)
        add(repeat.steps);
    }
  };
  try {
    add(setup?.() ?? []);
  } catch (error) {
    if (!(error instanceof SourceErrors)) throw error;
    return "it needs the values of a scenario's `cases`";
  }
  if (actions.length > MOST_ACTIONS) return "it has too many steps";
  return actions.some(({ call, stub }) => call !== undefined || stub)
    ? "a search cannot repeat `call` or `stub`"
    : actions;
}

export async function runSetup(emulator: Emulator, { spec, setup }: Quest): Promise<void> {
  if (setup.length === 0) return;
  const file = new YamlFile(spec.path, "");
  const steps = [...setup, TO_FRAME_END].map((action) => ({ file, path: [], variables: {}, callers: [], action }));
  try {
    await new StepRunner(new ScenarioState(emulator, spec, { files: NO_FILES }, steps), steps).run();
  } catch (error) {
    throw error instanceof StepFailed ? new UsageError(`the spec's setup fails: ${error.message}`) : error;
  }
  emulator.removeObservers();
}
