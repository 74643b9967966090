/**
 * Plays one long game well. A climb has a pulse: something that happens only now and then, such as the change of a
 * board when a piece lands. For each step it makes many plays up to the next pulse, and goes on from the best of them.
 */
import type { Dice } from "./dice.ts";
import type { Outcome, Run } from "./errands.ts";
import type { PlayMaker } from "./plays.ts";
import { POWER_ON, type State } from "./state.ts";
import { Tactics } from "./tactics.ts";
import type { Facts } from "./variables.ts";

const PLAYS_IN_STEP = { min: 8, max: 60 };
/** Going back has helped if it leads so many steps further than before. */
const CLEAR_GAIN = 3;
const HOARDING_STEPS = 10;
/** About a tenth of a second, in the units of `Player.effort`. */
const STEP_EFFORT = 10_000_000;

/** `value` takes the play with the highest value. The others take the tidiest, for a value in the long run or to see what happens. */
type Aim = "value" | "tidy value" | "anything";

interface Choice {
  state: State;
  value: number;
  mess: number;
  filled: number;
  hash: number;
}

export class Climb {
  /** With none, the pulse is a rise in the value of `--maximize`. */
  readonly pulse: Facts | undefined;
  effort = 0;
  plays = 0;
  /** Of those, the plays that came to a pulse that was a step forward. */
  pulses = 0;
  /** The highest value of `--maximize` that it has come to. */
  value = Number.NEGATIVE_INFINITY;
  readonly aim: Aim;
  private steps: (Pick<Choice, "state"> & Partial<Choice>)[] = [{ state: POWER_ON }];
  /** A step that adds more mess than usual gets a second round of plays. This is the best of the first. */
  private doubtful: Choice | undefined;
  private usualRise = 0;
  private columns: number | undefined;
  /** Some things can happen only early in a game, so the first games are cut short. */
  private longestGame = 16;
  private record = 0;
  private setbacks = 0;
  private readonly tactics: Tactics;

  constructor(pulse: Facts | undefined, aim: Aim, tactics: Tactics) {
    this.pulse = pulse;
    this.aim = aim;
    this.tactics = tactics;
    if (aim !== "anything") this.longestGame = Number.POSITIVE_INFINITY;
  }

  get state(): State {
    return this.steps[this.steps.length - 1].state;
  }

  planStep(): Run[][] {
    // A board that was judged with rows of the wrong length is a mess.
    if (this.columns !== this.pulse?.variable.columns) this.startAt(POWER_ON);
    // A pulse that seldom comes is not worth many plays.
    const affordable = Math.min((STEP_EFFORT * this.plays) / (1 + this.effort), 2 * this.pulses);
    const count = Math.floor(Math.max(PLAYS_IN_STEP.min, Math.min(PLAYS_IN_STEP.max, affordable)));
    this.plays += count;
    return this.tactics.plan(count);
  }

  /** Takes the outcomes of the step's plays, with the states that they ended in. Returns the one that it goes on from. */
  takeStep(ends: readonly { outcome: Outcome; state?: State }[], dice: Dice, elsewhere: State): State | undefined {
    const { steps } = this;
    this.tactics.learn(ends.map(({ outcome }) => outcome));
    const choices = ends.flatMap(({ outcome: { pulse, best }, state }) => {
      this.value = Math.max(this.value, best.value);
      // Coming back to what has been is no step forward, however tidy a new game is.
      const isNew = pulse && state && (!this.pulse || !steps.some(({ hash }) => hash === pulse.hash));
      return isNew ? [{ ...pulse, state, value: best.value }] : [];
    });
    this.pulses += choices.length;
    // Rare things happen on a board that is tidy and full, so a search for failures lets it fill up for half of the time.
    const hoards = this.aim === "anything" && steps.length % (2 * HOARDING_STEPS) < HOARDING_STEPS;
    const first = (choice: Choice): number => (hoards ? choice.filled : this.aim === "value" ? choice.value : 0);
    const [best] = [...choices, ...(this.doubtful ? [this.doubtful] : [])].sort(
      (a, b) => first(b) - first(a) || a.mess - b.mess || b.value - a.value || a.state.depth - b.state.depth,
    );
    if (!best) {
      this.goBack(dice, elsewhere);
      return undefined;
    }
    const rise = best.mess - (steps[steps.length - 1].mess ?? best.mess);
    this.doubtful = !this.doubtful && rise > this.usualRise ? best : undefined;
    if (this.doubtful) return undefined;
    this.usualRise += (rise - this.usualRise) / 8;
    if (steps.length === this.longestGame) {
      this.longestGame *= 4;
      this.startAt(POWER_ON);
    } else if (steps.push(best) > this.record + CLEAR_GAIN) [this.record, this.setbacks] = [steps.length, 0];
    return best.state;
  }

  /** Further each time that it has not helped, and in the end to a new start. */
  private goBack(dice: Dice, elsewhere: State): void {
    const kept = this.steps.length - Math.floor(2 ** this.setbacks++ * (0.5 + dice.fraction()));
    if (kept > 0) this.steps.length = kept;
    else this.startAt(dice.chance(0.7) ? POWER_ON : elsewhere);
  }

  private startAt(state: State): void {
    this.steps = [{ state }];
    this.doubtful = undefined;
    this.record = this.setbacks = 0;
    this.columns = this.pulse?.variable.columns;
  }
}

/** A variable that changes in more of the moves than this is no pulse. */
const FASTEST_PULSE = 0.3;
const MOVES_TO_KNOW_PULSE = 300;
/** Every climb is taken to have had this much, so that a new one cannot keep the others waiting. */
const HEAD_START = STEP_EFFORT;

/** Shares time among the climbs, by how seldom their pulses come and by what they have found. */
export class Climbs {
  /** From 0.1 to 1: how good the best pulse is. */
  promise = 1;
  private readonly all: Climb[] = [];
  private readonly hasValue: boolean;
  private readonly newTactics: () => Tactics;
  private readonly known = new Set<Facts>();

  constructor(hasValue: boolean, maker: PlayMaker, dice: Dice) {
    this.newTactics = () => new Tactics(maker, dice);
    this.hasValue = hasValue;
    if (hasValue) this.all.push(new Climb(undefined, "value", this.newTactics()));
  }

  /** `values` are the lowest and the highest of `--maximize` so far. */
  choose(watched: readonly Facts[], values: { lowest: number; highest: number }): Climb | undefined {
    const pulses = watched.filter(
      ({ moves, changes }) => moves >= MOVES_TO_KNOW_PULSE && changes > 0 && changes < FASTEST_PULSE * moves,
    );
    for (const pulse of pulses.filter((each) => !this.known.has(each))) {
      this.known.add(pulse);
      const tactics = this.newTactics();
      this.all.push(new Climb(pulse, this.hasValue ? "tidy value" : "anything", tactics));
      if (this.hasValue) this.all.push(new Climb(pulse, "value", tactics));
    }
    const shareOf = ({ aim, pulse, plays, pulses, value }: Climb): number => {
      const lead = values.highest > values.lowest ? (value - values.lowest) / (values.highest - values.lowest + 1) : 0;
      return (
        (aim === "value" ? 0.5 : 1) * promiseOf(pulse) * ((4 + pulses) / (8 + plays)) * (1 + 4 * Math.max(0, lead) ** 4)
      );
    };
    const climbs = this.all.filter(({ pulse }) => !pulse || pulses.includes(pulse));
    this.promise = Math.min(1, Math.max(0.1, ...climbs.map(({ pulse }) => promiseOf(pulse))));
    return climbs.sort((a, b) => (a.effort + HEAD_START) / shareOf(a) - (b.effort + HEAD_START) / shareOf(b))[0];
  }
}

/** The best pulse is rare, and seldom comes back to a value that it has had. */
function promiseOf(pulse: Facts | undefined): number {
  if (!pulse) return 2;
  const { changes, moves, values, isNamed } = pulse;
  const rarity = 1 / (1 + (changes / moves / 0.1) ** 3);
  return rarity * (isNamed ? 1 : 0.15) * (0.15 + 5 * (values / Math.max(values, changes, 30)));
}
