import type { CellGrid } from "../../cores/display.ts";
import type { Emulator } from "../emulator/emulator.ts";
import type { TimedInput } from "../emulator/inputs.ts";
import type { CellsCheck } from "../spec/expectations.ts";
import { SPEC_VERSION } from "../spec/schema.ts";
import type { Spec } from "../spec/spec.ts";
import { writeYaml } from "../spec/write-yaml.ts";
import { drawGrid } from "./art.ts";

/** Characters for a grid's values, in the order in which they are given out. */
const CELL_CHARACTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ@%&=+";
/** A larger screen is too much to draw, so its cells are counted instead. */
const MAX_GRID_CELLS = 160 * 128;
const CONSOLE_CHARACTERS = 400;

export interface Recording {
  name: string;
  /** The keys that find the program: `extends`, or `machine` and `program`. */
  head: object;
  controls: Spec["controls"];
  /** Whether a run of whole frames stopped at this cycle. Waits that end there are written in frames. */
  isFrameEnd(cycle: number): boolean;
  /** The run began with the spec's setup and then these steps. They gave so many inputs, and their budgets add up to `target`. */
  afterSetup?: { steps: readonly object[]; inputs: number; target: number };
}

/** A run so far, from power-on, as a spec whose scenario repeats the input at the same cycles and expects what is seen now. */
export function recordedSpec(emulator: Emulator, recording: Recording): string {
  return specText(recording.head, [recordedScenario(emulator, recording, [{ expect: suggestExpectations(emulator) }])]);
}

/** The input so far, and then the `last` steps. `keys` are more keys of the scenario. */
export function recordedScenario(
  emulator: Emulator,
  recording: Omit<Recording, "head">,
  last: readonly object[],
  keys: object = {},
): object {
  const { name, afterSetup } = recording;
  return { name, setup: afterSetup !== undefined, ...keys, steps: [...inputSteps(emulator, recording), ...last] };
}

export function specText(head: object, scenarios: readonly object[]): string {
  return writeYaml({ version: SPEC_VERSION, ...head, scenarios });
}

function inputSteps(emulator: Emulator, { controls, isFrameEnd, afterSetup }: Omit<Recording, "head">): object[] {
  const { cyclesPerFrame, clockHz, keyboard, tapMs } = emulator.machine.description;
  const inputs = emulator.timeline.inputs.filter(({ cycle }) => cycle <= emulator.cycles);
  const steps = [...(afterSetup?.steps ?? [])];
  /** Where the budgets so far add up to, which is what the next one counts from. */
  let target = afterSetup?.target ?? 0;
  const targetFor = (cycle: number): number => (isFrameEnd(cycle) ? cycle - (cycle % cyclesPerFrame) : cycle);
  const runTo = (cycle: number): void => {
    const next = targetFor(cycle);
    if (next <= target) return;
    const frames = next / cyclesPerFrame - Math.floor(target / cyclesPerFrame);
    steps.push({ run: Number.isInteger(frames) ? { frames } : { cycles: next - target } });
    target = next;
  };
  const releasedAt = new Map<string, number>();
  for (const input of inputs.splice(0, afterSetup?.inputs ?? 0))
    if (input.kind === "key") releasedAt.set(input.key, input.cycle);

  for (let index = 0; index < inputs.length; index++) {
    const [input, following] = [inputs[index], inputs[index + 1] as TimedInput | undefined];
    runTo(input.cycle);
    if (input.kind === "text") steps.push({ input: escapePlaceholders(input.text) });
    if (input.kind === "tape") steps.push({ tape: input.block ? { rewind: input.block + 1 } : input.action });
    if (input.kind !== "key") continue;
    const [control, { hold = tapMs } = {}] = Object.entries(controls).find(([, { key }]) => key === input.key) ?? [];
    // A key that is spelt like a control for another key is reached through its capital, which names ignore.
    const key = control ?? (input.key in controls ? input.key.toUpperCase() : input.key);
    const isTap = input.down && following?.kind === "key" && following.key === input.key && !following.down;
    const ms = isTap ? ((targetFor(following.cycle) - target) * 1000) / clockHz : 0;
    // `press` would wait if the key had been up for less than its hold, so such a tap is spelt out.
    const upMs = ((input.cycle - (releasedAt.get(input.key) ?? Number.NEGATIVE_INFINITY)) * 1000) / clockHz;
    if (isTap && Number(ms.toFixed(3)) === ms && (keyboard === "characters" || upMs > ms + 1)) {
      steps.push({ press: ms === hold ? key : { key, hold: ms } });
      target = targetFor(following.cycle);
      releasedAt.set(input.key, following.cycle);
      index++;
    } else steps.push(input.down ? { hold: key } : { release: key });
  }
  runTo(emulator.cycles);
  // Ending, and beginning to wait, can take no time, and so come only with the next budget.
  if (emulator.status !== "running" && emulator.status !== "halted") steps.push({ run: { frames: 1 } });
  return steps;
}

export function suggestExpectations(emulator: Emulator): object {
  const { status, fault, console, machine } = emulator;
  const { grid } = machine.display;
  const rows = machine.display.text?.() ?? [];
  const showsConsole =
    console !== "" && rows.length === grid?.rows && rows.every((row) => console.includes(row.trim()));
  const lines = rows.flatMap((row) => row.split(/\s{2,}/)).map((part) => part.trim());
  const words = [...new Set(lines.filter((line) => /\w/.test(line)))].slice(0, 12).map(escapePlaceholders);
  const output = escapePlaceholders(console.slice(-CONSOLE_CHARACTERS));
  return {
    status,
    fault: fault?.kind,
    console: console.length > CONSOLE_CHARACTERS ? { contains: output } : output || undefined,
    text: words.length > 0 && !console ? { contains: words } : undefined,
    cells: grid && !showsConsole ? suggestCells(grid) : undefined,
  };
}

function suggestCells(screen: CellGrid): CellsCheck {
  const characters = new Map<number, string>([[0, "."]]);
  const count: Record<string, number> = {};
  const grid = drawGrid(screen.columns, screen.rows, (column, row) => {
    const value = screen.cell(column, row);
    if (!characters.has(value) && characters.size <= CELL_CHARACTERS.length)
      characters.set(value, CELL_CHARACTERS[characters.size - 1]);
    const character = characters.get(value);
    if (character) count[character] = (count[character] ?? 0) + 1;
    return character ?? "?";
  });
  const legend = Object.fromEntries(Array.from(characters, ([value, character]) => [character, value]));
  return screen.columns * screen.rows > MAX_GRID_CELLS ? { legend, count } : { legend, grid: `${grid}\n` };
}

function escapePlaceholders(text: string): string {
  return text.replace(/\$(?=\{\w+\})/g, "$$$$");
}
