import { finishInTurns } from "../slices.ts";
import type { Comparison } from "./comparison.ts";
import { type Divergence, findDivergence } from "./divergence.ts";
import { LockStepGame } from "./game.ts";
import { firstPlace, type LineFigures, refusalOf, type SharedSource, sharedTexts } from "./lines.ts";
import { type Figures, Meter } from "./meter.ts";
import { compareOutcomes } from "./outcome.ts";
import { ContenderRun, checkSame } from "./run.ts";

export interface Measurement extends Figures {
  name: string;
  machine: string;
  cpu: string;
  clockHz: number;
  /** Of a game: its cheapest and its dearest move. */
  moveCycles?: { least: number; most: number };
  /** Only if the report has a `source`. */
  lines?: LineFigures[];
  /** Empty if its result is right. */
  problems: string[];
}

export interface Report {
  name: string;
  title: string;
  description?: string;
  /** Of a game: how many were made. */
  moves?: number;
  /** Whether the comparison says what the result must be. */
  checked: boolean;
  passed: boolean;
  contenders: Measurement[];
  /** Present if all the contenders were compiled from the same text. */
  source?: SharedSource;
  /** Of each contender from the first that has the same CPU. Of builds of one source, only if they end differently. */
  divergences: Divergence[];
  caveat?: string;
}

/** Runs every contender, and checks its result. Mistakes in the comparison or a program are thrown. */
export async function measure(comparison: Comparison, signal?: AbortSignal): Promise<Report> {
  const { name, title, description, caveat, moves, same } = comparison;
  const measured = await (moves ? play(comparison, moves, signal) : runThrough(comparison, signal));
  for (const { run } of measured) await run.checkResult(signal);
  const texts = sharedTexts(measured.map(({ run }) => run.emulator));
  if (comparison.line && !texts)
    throw refusalOf(
      comparison.line,
      "this needs programs that were compiled from the same source, and the source file beside them",
    );
  const contenders = measured.map(({ run, meter }) => ({
    ...measurementOf(run, meter, moves !== undefined),
    lines: texts && meter.lines(),
  }));

  const divergences: Divergence[] = [];
  for (const [index, { cpu }] of contenders.entries()) {
    const first = contenders.findIndex((each) => each.cpu === cpu);
    if (first === index) continue;
    const outcomes = compareOutcomes(measured[first].run.emulator, measured[index].run.emulator);
    if (texts && outcomes.length === 0) continue;
    const divergence = await findDivergence(comparison.contenders[first], comparison.contenders[index], signal);
    divergences.push({ ...divergence, outcomes });
  }
  return {
    name,
    title,
    description,
    moves: moves && measured[0].meter.laps.length,
    checked: same.length > 0 || comparison.contenders.every(({ result }) => result),
    passed: contenders.every(({ problems }) => problems.length === 0),
    contenders,
    source: texts && { texts, first: firstPlace(comparison, texts, contenders) },
    divergences,
    caveat,
  };
}

type Measured = readonly { run: ContenderRun; meter: Meter }[];

async function play(
  comparison: Comparison,
  moves: readonly (string | undefined)[],
  signal?: AbortSignal,
): Promise<Measured> {
  const game = await LockStepGame.start(comparison, signal);
  for (const control of moves) {
    if (game.stopped) break;
    await finishInTurns(game.move(control), { signal });
  }
  return game.players;
}

async function runThrough(comparison: Comparison, signal?: AbortSignal): Promise<Measured> {
  const runs = await ContenderRun.startAll(comparison, signal);
  const measured = runs.map((run) => ({ run, meter: new Meter(run.emulator) }));
  for (const { run, meter } of measured) {
    if (run.problems.length > 0) continue;
    const { until, mustEnd } = run.contender.run;
    const goal = until && run.addressOf(until);
    const lap = meter.lap(run.runTo(until && ((address) => address === goal)));
    const reached = await finishInTurns(lap, { signal });
    const { status } = run.emulator;
    if (until && !reached) run.fail(`\`${until.address}\` was not reached`);
    else if (status === "faulted" || status === "input" || (status === "running" && mustEnd && !until))
      run.fail("the run did not finish");
  }
  if (runs.every(({ problems }) => problems.length === 0)) checkSame(comparison, runs);
  return measured;
}

function measurementOf({ contender, emulator, problems }: ContenderRun, meter: Meter, isGame: boolean): Measurement {
  const sorted = meter.laps.map(({ cycles }) => cycles).sort((a, b) => a - b);
  return {
    name: contender.name,
    machine: emulator.job.machine,
    cpu: emulator.cpu.architecture.name,
    clockHz: emulator.machine.description.clockHz,
    ...meter.figures(),
    moveCycles: isGame ? { least: sorted[0] ?? 0, most: sorted.at(-1) ?? 0 } : undefined,
    problems,
  };
}
