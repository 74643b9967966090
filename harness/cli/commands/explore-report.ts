import { pathBeside } from "../../../cores/support/files.ts";
import { plural } from "../../../cores/support/numerals.ts";
import type { Exploration, Progress } from "../../explore/explore.ts";
import type { WrittenPlay } from "../../explore/write-up.ts";
import { explainFailure } from "../../scenario/explain.ts";
import { type Failure, lineRanges } from "../../scenario/results.ts";
import type { Spec } from "../../spec/spec.ts";
import { harmless, indent, paint, print, printJson } from "../io/terminal.ts";
import type { ExploreFlags } from "./explore.ts";
import { viewerCommand } from "./test-report.ts";

/** A play's spec on the disk, and how it fared when it was run from there. */
export interface Saved {
  path: string;
  scenario: string;
  failure?: Failure;
}

export function describeProgress({ seconds, moves, states, failures, best }: Progress): string {
  const counts = [plural(moves, "move"), plural(states, "new state"), plural(failures, "failure")];
  return `${Math.floor(seconds)} s: ${counts.join(", ")}${best === undefined ? "" : `, best value ${best}`}`;
}

export function showExploration(
  { moves, states, failures, goal, best, coverage, cover }: Exploration,
  saved: ReadonlyMap<WrittenPlay, Saved>,
  { title, job }: Spec,
  flags: ExploreFlags,
): void {
  const factsOf = <Play extends WrittenPlay>(
    play: Play,
  ): Omit<Play, "scenario" | "path"> & { spec: string; debug: string; confirmed: boolean } => {
    const { path, scenario, failure } = saved.get(play) as Saved;
    const { scenario: _, path: __, ...facts } = play;
    return {
      ...facts,
      spec: path,
      debug: viewerCommand(path, scenario, {}),
      confirmed: "kind" in play === Boolean(failure),
    };
  };
  if (flags.json) {
    const reached = flags.reach === undefined ? undefined : goal !== undefined;
    const plays = { goal: goal && factsOf(goal), best: best && factsOf(best), failures: failures.map(factsOf) };
    printJson({ title, moves, states, reached, ...plays, coverage });
    return;
  }

  const showPlay = (heading: string, play: WrittenPlay): void => {
    const { spec, debug, confirmed, inputs, ms } = factsOf(play);
    const { failure } = saved.get(play) as Saved;
    print(`\n${heading}`);
    if (failure) print(indent(explainFailure(failure, job.path), 2));
    print(indent(`It takes ${plural(inputs, "input")} and ${(ms / 1000).toFixed(1)} s, and is written to ${spec}.`, 2));
    if (!confirmed) print(indent("That spec did not give the same result when it was run.", 2));
    print(indent(`See it in Debug: ${debug}`, 2));
  };
  print(`${paint("bold", harmless(title))}: ${plural(moves, "move")}, ${plural(states, "new state")}`);
  if (goal) showPlay(paint("green", "✓ The goal is reached."), goal);
  else if (flags.reach !== undefined)
    print(`\n${paint("red", "✗ The goal was not reached.")} A longer search may find a way.`);
  if (best) showPlay(paint("green", `✓ The best value is ${best.value}.`), best);
  for (const failure of failures) {
    const place = failure.file === undefined ? "" : `${pathBeside(job.path, failure.file)}:${failure.line}: `;
    // The failure of the written spec says which rule it is.
    const message = failure.kind === "always" && saved.get(failure)?.failure ? "A rule is broken." : failure.message;
    showPlay(paint("red", harmless(`✗ ${place}${message}`)), failure);
  }
  print(failures.length === 0 ? "\nNo failure was found." : "");
  for (const { file, lines, missed } of coverage) {
    const rest = missed.length > 0 ? `; never reached: ${lineRanges(missed)}` : "";
    print(harmless(`${file}: ${lines - missed.length} of ${plural(lines, "line")} ran${rest}`));
  }
  if (cover) print(harmless(`${flags.cover} runs those lines with ${plural(cover.length, "scenario")}.`));
}
