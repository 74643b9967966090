import type { Emulator } from "../emulator/emulator.ts";
import { butShouldBe, valueTest } from "../scenario/matcher.ts";
import type { Found } from "../scenario/results.ts";
import { asList, type Matcher } from "../spec/fields.ts";
import type { Ratio } from "./expectations.ts";
import type { ModelName, Models } from "./models.ts";
import type { GivenSettings } from "./settings.ts";

const RATIOS = ["cpi", "hitRate"];
/** So that a ratio may be written to two decimal places. */
const TOLERANCE = 0.005 + 1e-9;

/** What differs from a spec's `pipeline` or `cache`. */
export function* checkModel(
  name: ModelName,
  checks: GivenSettings | GivenSettings[],
  { emulator, models }: { emulator: Emulator; models: Models },
): Generator<Found> {
  for (const [index, given] of asList(checks).entries()) {
    const figures = models.figures({ name, given });
    const settings = Object.entries(given).filter(([key]) => !(key in figures));
    const context = settings.map(([key, value]) => `${key}=${value}`).join(", ");
    for (const [figure, wanted] of Object.entries(given).filter(([key]) => key in figures)) {
      const test = RATIOS.includes(figure) ? ratioTest(wanted as Ratio) : valueTest(wanted as Matcher, emulator);
      if (test.matches(figures[figure])) continue;
      const [expected, actual] = [test.describe(), String(Number(figures[figure].toFixed(4)))];
      yield {
        message: `the ${name}${context && ` (${context})`} has ${figure} = ${actual}, ${butShouldBe(expected)}`,
        expected,
        actual,
        path: Array.isArray(checks) ? [index, figure] : [figure],
      };
    }
  }
}

function ratioTest(wanted: Ratio): { matches(actual: number): boolean; describe(): string } {
  if (typeof wanted === "number")
    return { matches: (actual) => Math.abs(actual - wanted) <= TOLERANCE, describe: () => String(wanted) };
  const { min, max } = wanted;
  return {
    matches: (actual) => actual >= (min ?? actual) && actual <= (max ?? actual),
    describe: () =>
      [min !== undefined && `at least ${min}`, max !== undefined && `at most ${max}`].filter(Boolean).join(", "),
  };
}
