import { LIMITS } from "../../cores/limits.ts";
import { pathBeside } from "../../cores/support/files.ts";
import { didYouMean } from "../../cores/support/suggest.ts";
import { type Expectations, flatten } from "./expectations.ts";
import type { KeyPath } from "./problems.ts";
import { type Actions, stepSchema } from "./schema.ts";
import type { YamlFile } from "./yaml-file.ts";

/** Where something stands in a spec. */
export interface Written {
  file: YamlFile;
  path: KeyPath;
}

export interface RawSteps extends Written {
  steps: readonly unknown[];
}

export type Variables = Readonly<Record<string, unknown>>;

export interface Step extends Written {
  /** Has exactly one key. */
  action: Partial<Omit<Actions, "do" | "repeat">> & { repeat?: { times: number; steps: Step[] } };
  /** The placeholders' values, and the `do` steps that led here, outermost first. */
  variables: Variables;
  callers: readonly Written[];
}

/** A second dollar in front makes it plain text. */
const PLACEHOLDER = /(\$?)\$\{(\w+)\}/g;

/** Fills in placeholders, checks each step, and puts sequences and cases in line. */
export class StepCompiler {
  private readonly sequences: ReadonlyMap<string, RawSteps>;
  private values = 0;

  constructor(sequences: ReadonlyMap<string, RawSteps>) {
    this.sequences = sequences;
  }

  compile({ file, path, steps }: RawSteps, variables: Variables, callers: readonly Written[] = []): Step[] {
    return steps.flatMap((raw, index) => this.compileOne(raw, { file, path: [...path, index] }, variables, callers));
  }

  /** A placeholder that is a whole value keeps its type. Inner `steps` are left for their own turn. */
  fill<Data>(data: Data, at: Written, variables: Variables, depth = 0): Data {
    this.values += typeof data === "string" ? 1 + (data.length >> 6) : 1;
    if (this.values > LIMITS.specValues || depth > LIMITS.nesting) {
      throw at.file.error(at.path, `the steps expand to more than ${LIMITS.specValues} values, or nest too deeply`);
    }
    const inner = (item: unknown, key: PropertyKey): unknown =>
      key === "steps" && at.path.at(-1) === "repeat"
        ? item
        : this.fill(item, { file: at.file, path: [...at.path, key] }, variables, depth + 1);
    if (Array.isArray(data)) return data.map(inner) as Data;
    if (typeof data === "object" && data !== null) {
      const entries = Object.entries(data).map(([key, item]) => [
        String(this.fill(key, at, variables)),
        inner(item, key),
      ]);
      return Object.fromEntries(entries);
    }
    if (typeof data !== "string") return data;
    const valueOfName = (name: string): unknown => {
      // Filling the value in again costs nothing, and counts its size towards the limit.
      if (Object.hasOwn(variables, name)) return this.fill(variables[name], at, {}, depth + 1);
      throw at.file.error(
        at.path,
        `no case or \`with\` gives a value for \`${name}\``,
        didYouMean(name, Object.keys(variables)),
      );
    };
    const whole = /^\$\{(\w+)\}$/.exec(data);
    return (
      whole
        ? valueOfName(whole[1])
        : data.replace(PLACEHOLDER, (all, plain, name) => (plain ? all.slice(1) : String(valueOfName(name))))
    ) as Data;
  }

  private compileOne(raw: unknown, at: Written, variables: Variables, callers: readonly Written[]): Step[] {
    const { file, path } = at;
    const { do: sequence, repeat, ...action } = file.check(stepSchema, this.fill(raw, at, variables), path);
    if (sequence !== undefined) {
      const { sequence: name, with: given = {} } = typeof sequence === "string" ? { sequence } : sequence;
      const body = this.sequences.get(name);
      if (!body)
        throw file.error([...path, "do"], `there is no sequence \`${name}\``, didYouMean(name, this.sequences.keys()));
      if (callers.length > LIMITS.nesting) throw file.error([...path, "do"], `sequence \`${name}\` runs itself`);
      return this.compile(body, { ...variables, ...given }, [...callers, at]);
    }
    if (repeat) {
      const body = { file, path: [...path, "repeat", "steps"], steps: repeat.steps };
      if (repeat.cases) return repeat.cases.flatMap((each) => this.compile(body, { ...variables, ...each }, callers));
      const steps = this.compile(body, variables, callers);
      return [{ ...at, variables, callers, action: { repeat: { times: repeat.times ?? 0, steps } } }];
    }
    return [{ ...at, variables, callers, action }];
  }
}

/** Every set of expectations in these steps, however deep. */
export function expectationsIn(steps: readonly Step[], unfold = flatten): Expectations[] {
  return steps.flatMap(({ action: { expect, run, repeat } }) => {
    const own = expect ?? (typeof run?.until === "object" ? run.until : undefined);
    return own ? unfold(own) : expectationsIn(repeat?.steps ?? [], unfold);
  });
}

export function goldenPictures(steps: readonly Step[]): string[] {
  return steps.flatMap((step) =>
    step.action.repeat
      ? goldenPictures(step.action.repeat.steps)
      : expectationsIn([step]).flatMap(({ picture }) =>
          typeof picture === "string" ? [pathBeside(step.file.path, picture)] : [],
        ),
  );
}
