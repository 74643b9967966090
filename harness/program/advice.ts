import { OptionError, type OptionValue, resolveOptions } from "../../cores/options.ts";
import type { Job } from "./job.ts";
import { backendOf } from "./machines.ts";

export interface Advice {
  option: string;
  /** Missing where the user has to choose a file. */
  value?: OptionValue;
}

/** The two ways in which messages say it. Without a value, a switch is to be turned on. */
const SET_THE_OPTION = /\bset the (?:option `?(\w+)`?|`(\w+)` option)(?: to `?(\w+(?:[.-]\w+)*))?/g;

/** The options that a note, a diagnostic or a fault tells the user to set, unless the job has them so already. */
export function advisedOptions({ machine, options }: Pick<Job, "machine" | "options">, text: string): Advice[] {
  const table = backendOf(machine).options;
  const advice = new Map<string, Advice>();
  for (const [, after, before, words = "true"] of text.matchAll(SET_THE_OPTION)) {
    const option = after ?? before;
    try {
      const value = resolveOptions(table, { [option]: words })[option];
      if (table[option].type === "file") advice.set(option, { option });
      else if (String(options[option]) !== String(value)) advice.set(option, { option, value });
    } catch (error) {
      // An error quotes the user's source, which may say anything.
      if (!(error instanceof OptionError)) throw error;
    }
  }
  return [...advice.values()];
}
