import type { Emulator, Stop } from "../../emulator/emulator.ts";
import { type Goal, runToGoal } from "../../emulator/run-to-goal.ts";
import { finishInTurns } from "../../slices.ts";

const BUFFERED_CHARACTERS = 1 << 16;

export interface StdioSettings {
  /** The cycle to stop at. */
  target: number;
  /** Where the guest's output goes. */
  write?: (text: string) => void;
  onFrame?: () => void;
}

/** Runs with the guest's console wired to this process. Standard input is read only when the guest waits for it. */
export async function runWithStdio(
  emulator: Emulator,
  { target, write = (text) => process.stdout.write(text), onFrame }: StdioSettings,
): Promise<Stop> {
  let buffered = "";
  const flush = (): void => {
    if (buffered) write(buffered);
    buffered = "";
  };
  const { console } = emulator.machine;
  if (console) {
    console.echo = (text) => {
      buffered += text;
      if (buffered.length > BUFFERED_CHARACTERS) flush();
    };
  }
  let input: AsyncIterator<string> | undefined;
  const goal: Goal = {
    end: target,
    beginSlice: () => emulator.endOf({ frames: onFrame ? 1 : 5 }),
    carriesOn: ({ reason }) => {
      onFrame?.();
      return reason === "budget";
    },
  };
  try {
    for (;;) {
      // At each turn the process notices a closed pipe, and shows what has been printed.
      const stop = await finishInTurns(runToGoal(emulator, goal), { onTurn: flush });
      if (stop.reason !== "input" || console?.closed) return stop;
      flush();
      input ??= process.stdin.setEncoding("utf8")[Symbol.asyncIterator]();
      const { done, value } = await input.next();
      if (done) emulator.closeInput();
      else emulator.input(value);
    }
  } finally {
    flush();
    await input?.return?.();
  }
}
