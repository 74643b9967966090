/** Turns a path into few inputs, and those into a scenario. */
import { recordedScenario, suggestExpectations } from "../scenario/recording.ts";
import { audit } from "./audit.ts";
import { HANG_SECONDS, hangId, loopOf } from "./hang.ts";
import { Player, SETTLING_FRAMES } from "./player.ts";
import type { Discovery, Ending, Path, Quest } from "./quest.ts";
import { keysIn } from "./repertoire.ts";
import { TO_FRAME_END } from "./setup.ts";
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
export async function shrinkDiscovery(quest: Quest, found: Discovery, effort: number): Promise<Discovery | undefined> {
  const player = await Player.start(quest);
  // A close look may find a failure earlier on the way, which then stands in front of this one.
  const made = player.playAll(found.path);
  const isOther = player.ending && player.ending.kind !== "over" && player.ending.id !== found.ending.id;
  const { ending, path } = player.ending && isOther ? { ending: player.ending, path: made } : found;
  const trail = new Trail(player, SNAPSHOT_BYTES);
  let shown = ending;
  const attempt: Attempt = (candidate, sound) => {
    const again = replay(player, trail, candidate, sound, ending).find((each) => each.ending.id === ending.id);
    shown = again?.ending ?? shown;
    return again?.path;
  };
  // A rule that compares a value with its last one needs to see earlier moves too.
  const confirmed = attempt(path, path.length - 1) ?? attempt(path, 0);
  const limit = player.effort + effort;
  const shortest = confirmed && shrink(confirmed, attempt, player.repertoire, () => player.effort < limit);
  return shortest && { ending: shown, path: shortest };
}

function replay(player: Player, trail: Trail, path: Path, sound: number, wanted: Ending): Discovery[] {
  if (wanted.kind === "check") return audit(player, path);
  const made = trail.play(path, sound);
  // The same loop is taken for the same hang, which saves most of the time.
  const loop = wanted.kind === "hang" ? loopOf(player, 1, keysIn(made, player.repertoire)) : undefined;
  const ending = loop ? { ...wanted, id: hangId(loop) } : player.ending;
  return ending ? [{ ending, path: made }] : [];
}

export async function ruleBrokenBy(quest: Quest, path: Path): Promise<Discovery | undefined> {
  const player = await Player.start({ ...quest, reach: undefined });
  const made = player.playAll(path);
  return player.ending?.kind === "always" ? { ending: player.ending, path: made } : undefined;
}

/** As `shrinkDiscovery`, for a path that gives `--maximize` a value. */
export async function shrinkBest(quest: Quest, path: Path, value: number, effort: number): Promise<Path> {
  const player = await Player.start(quest);
  const trail = new Trail(player, SNAPSHOT_BYTES);
  const attempt: Attempt = (candidate, sound) => {
    const made = trail.play(candidate, sound);
    return player.value === value && (player.ending?.kind ?? "over") === "over" ? made : undefined;
  };
  return shrink(path, attempt, player.repertoire, () => player.effort < effort);
}

/** With no `ending`, the scenario expects what the path leads to now. */
export async function writePlay(quest: Quest, name: string, path: Path, ending?: Ending): Promise<WrittenPlay> {
  const player = await Player.start({
    ...quest,
    model: undefined,
    reach: ending?.kind === "goal" ? quest.reach : undefined,
  });
  const { emulator, repertoire } = player;
  const frameEnds = new Set(emulator.status === "input" ? [] : [emulator.cycles]);
  player.frameEnds = frameEnds;
  const made = player.playAll(path);
  const last = ending ? await closingSteps(quest, path, ending) : [{ expect: presentState(player) }];
  const afterSetup = quest.setup.length > 0 ? { ...player.setup, steps: [TO_FRAME_END] } : undefined;
  const recording = {
    name,
    controls: quest.spec.controls,
    isFrameEnd: (cycle: number) => frameEnds.has(cycle),
    afterSetup,
  };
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
  if (kind === "hang") {
    const until = (sign: object): object => ({
      run: { until: { any: [sign, { status: "exited" }, { status: "input" }] }, ms: 1000 * HANG_SECONDS },
    });
    if (label !== undefined) return [until({ label })];
    // With no label to come back to, the sign of life is that some key changes the screen or the output.
    const player = await Player.start({ ...quest, model: undefined });
    const { emulator, repertoire } = player;
    player.playAll(path);
    const keys = keysIn(repertoire.taps, repertoire);
    const { console = "" } = suggestExpectations(emulator) as { console?: unknown };
    const stuck = { picture: { like: "stuck" }, ...(emulator.machine.console && { console }) };
    return [{ remember: "stuck" }, { press: keys }, until({ not: stuck })];
  }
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
