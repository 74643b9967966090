/** Turns a path into few inputs, and those into a scenario. */
import { recordedScenario, suggestExpectations } from "../scenario/recording.ts";
import { audit } from "./audit.ts";
import { findHang, HANG_SECONDS } from "./hang.ts";
import { Player, SETTLING_FRAMES } from "./player.ts";
import type { Discovery, Ending, Path, Quest } from "./quest.ts";
import { type Attempt, shrink } from "./shrink.ts";
import { Trail } from "./trail.ts";

const SNAPSHOT_BYTES = 64 * 2 ** 20;

export interface WrittenPlay {
  /** Key presses and lines of input. */
  inputs: number;
  /** Virtual time. */
  ms: number;
  path: Path;
  /** As a spec holds it. */
  scenario: object;
}

/** `effort` bounds the work, in the units of `Player.effort`. Undefined if the path does not show the same thing again. */
export async function shrinkDiscovery(
  quest: Quest,
  { ending, path }: Discovery,
  effort: number,
): Promise<Discovery | undefined> {
  const player = await Player.start(quest);
  const trail = new Trail(player, SNAPSHOT_BYTES);
  let shown = ending;
  const attempt: Attempt = (candidate, sound) => {
    const again = replay(player, trail, candidate, sound, ending).find((each) => each.ending.id === ending.id);
    shown = again?.ending ?? shown;
    return again?.path;
  };
  const confirmed = attempt(path, 0);
  const shortest = confirmed && shrink(confirmed, attempt, player.repertoire, () => player.effort < effort);
  return shortest && { ending: shown, path: shortest };
}

function replay(player: Player, trail: Trail, path: Path, sound: number, { kind }: Ending): Discovery[] {
  if (kind === "check") return audit(player, path);
  trail.goTo(path.slice(0, sound));
  const made = [...path.slice(0, sound), ...player.playAll(path.slice(sound))];
  const ending = kind === "hang" ? findHang(player, made) : player.ending;
  return ending ? [{ ending, path: made }] : [];
}

/** The same for a path that gives `--maximize` a value. */
export async function shrinkBest(quest: Quest, path: Path, value: number, effort: number): Promise<Path> {
  const player = await Player.start(quest);
  const trail = new Trail(player, SNAPSHOT_BYTES);
  const attempt: Attempt = (candidate, sound) => {
    trail.goTo(candidate.slice(0, sound));
    const made = [...candidate.slice(0, sound), ...player.playAll(candidate.slice(sound))];
    return player.value === value && (player.ending?.kind ?? "over") === "over" ? made : undefined;
  };
  return shrink(path, attempt, player.repertoire, () => player.effort < effort);
}

/** With no `ending`, the scenario expects what the path leads to now. */
export async function writePlay(quest: Quest, name: string, path: Path, ending?: Ending): Promise<WrittenPlay> {
  const player = await Player.start({ ...quest, model: undefined });
  const { emulator, repertoire } = player;
  const frameEnds = new Set<number>();
  player.frameEnds = frameEnds;
  const made = player.playAll(path);
  const last = ending ? await closingSteps(quest, path, ending) : [{ expect: presentState(player) }];
  const recording = { name, controls: quest.spec.controls, isFrameEnd: (cycle: number) => frameEnds.has(cycle) };
  return {
    inputs: made.filter((move) => !repertoire.pauses.includes(move)).length,
    ms: emulator.ms,
    path: made,
    scenario: recordedScenario(emulator, recording, last, ownKeys(quest, ending)),
  };
}

function presentState({ quest: { maximize }, emulator, value }: Player): object {
  if (maximize === undefined) return suggestExpectations(emulator);
  const { machine } = emulator;
  return machine.evaluate
    ? { evaluate: { [maximize]: machine.evaluate(maximize) } }
    : { that: `(${maximize}) >= ${value}` };
}

/** A finding of the checks fails a scenario only if it asks for that check, and a shipped spec's rule only if it has it. */
function ownKeys({ checks, rules }: Quest, ending?: Ending): object {
  if (ending?.kind === "check") return { checks: [ending.id.split(" ")[1]] };
  const always = ending?.kind === "always" ? [rules[Number(ending.id.split(" ")[1])]] : undefined;
  return { always, checks: checks?.length ? [] : undefined };
}

/** Steps that fail for as long as the mistake is there, or that show that the goal is reached. */
async function closingSteps(quest: Quest, path: Path, { kind, label }: Ending): Promise<object[]> {
  if (kind === "goal") return [{ expect: quest.reach }];
  if (kind === "hang")
    return [
      { run: { until: { any: [{ label }, { status: "exited" }, { status: "input" }] }, ms: 1000 * HANG_SECONDS } },
    ];
  if (kind === "fault") return [{ expect: { not: { status: "faulted" } } }];
  if (kind !== "difference" || !quest.model) return [];
  const player = await Player.start(quest);
  player.playAll(path);
  const model = player.model ?? player.emulator;
  const until = {
    ...suggestExpectations(model),
    status: undefined,
    ...(model.machine.console && !model.console && { console: "" }),
  };
  return [{ run: { until, frames: SETTLING_FRAMES } }];
}
