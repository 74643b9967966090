import { LIMITS } from "../../cores/limits.ts";
import { didYouMean } from "../../cores/support/suggest.ts";
import { type Expectations, flatten } from "./expectations.ts";
import { MODEL } from "./fields.ts";
import type { KeyPath } from "./problems.ts";
import { type Actions, stepSchema } from "./schema.ts";
import { Spelt, settleInSpec } from "./spelling.ts";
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
const PLACEHOLDER = /(\$?)\$\{(\w+)(?:\.(length|lines|spaced))?\}/g;
/** Where the model answer's result can be read from its machine. */
const MODEL_PLACES = [
  /\.\d+\.expect\.(console|files\..+)(\.equals)?$/,
  /\.\d+\.expect\.(exitCode|evaluate\..+|registers\.[^.]+(\.(float|double))?)$/,
  /\.(\d+\.expect\.memory\..+|call\.(args|stack)\.\d+\.after)\.(string|byte|half|word|float|double)$/,
  /\.call\.(returns(\.\d+)?(\.(float|double|string))?|(args|stack)\.\d+\.after)$/,
  /\.do\.with\.\w+$/,
];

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
      const problem =
        depth > LIMITS.nesting
          ? `this nests more than ${LIMITS.nesting} deep`
          : `the steps expand to more than ${LIMITS.specValues} values`;
      throw at.file.error(at.path, problem);
    }
    if (data instanceof Spelt) return settleInSpec(data, at.path) as Data;
    if (data === MODEL && !MODEL_PLACES.some((each) => each.test(at.path.join(".")))) throw misplacedModel(at);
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
    return typeof data === "string" && data.includes("${") ? (this.fillText(data, at, variables, depth) as Data) : data;
  }

  private fillText(data: string, at: Written, variables: Variables, depth: number): unknown {
    const valueOfName = (name: string): unknown => {
      if (Object.hasOwn(variables, name)) return variables[name];
      const hint =
        name === "model"
          ? "only a scenario with `random` has the model's results"
          : didYouMean(name, Object.keys(variables));
      throw at.file.error(at.path, `the placeholder \`${name}\` has no value in \`cases\` or \`with\``, hint);
    };
    // Filling a value in again costs nothing, and counts its size towards the limit.
    const refill = (value: unknown): unknown => this.fill(value, at, {}, depth + 1);
    const [, whole, length] = /^\$\{(\w+)(\.length)?\}$/.exec(data) ?? [];
    if (whole && !length) return refill(valueOfName(whole));
    if (whole && Object.hasOwn(variables, whole)) return Number(textOf(variables[whole], "text", "length"));
    const [plain, text] = (["plain", "text"] as const).map((spelling) =>
      data.replace(PLACEHOLDER, (all, escaped, name, form) => {
        // With a dot, it may be the guest's own text.
        if (form && !Object.hasOwn(variables, name)) return all;
        if (escaped) return all.slice(1);
        const value = valueOfName(name);
        if (value === MODEL) throw misplacedModel(at);
        const filled = refill(value);
        return textOf(typeof value === "string" ? filled : value, spelling, form);
      }),
    );
    return plain === text ? plain : settleInSpec(new Spelt(plain, text), at.path);
  }

  private compileOne(raw: unknown, at: Written, variables: Variables, callers: readonly Written[]): Step[] {
    const { file, path } = at;
    const { do: sequence, repeat, ...action } = file.check(stepSchema, this.fill(raw, at, variables), path);
    if (sequence !== undefined) {
      const { sequence: name, with: given = {} } = typeof sequence === "string" ? { sequence } : sequence;
      const body = this.sequences.get(name);
      if (!body)
        throw file.error([...path, "do"], `there is no sequence \`${name}\``, didYouMean(name, this.sequences.keys()));
      if (callers.length > LIMITS.nesting) {
        const runsItself = callers.some((each) => each.path[0] === "sequences" && each.path[1] === name);
        const problem = runsItself
          ? `sequence \`${name}\` runs itself`
          : `sequences run one another more than ${LIMITS.nesting} deep`;
        throw file.error([...path, "do"], problem);
      }
      return this.compile(body, { ...variables, ...given }, [...callers, at]);
    }
    if (repeat) {
      const body = { file, path: [...path, "repeat", "steps"], steps: repeat.steps };
      if (repeat.cases) return repeat.cases.flatMap((each) => this.compile(body, { ...variables, ...each }, callers));
      const steps = this.compile(body, variables, callers);
      return [{ file, path, variables, callers, action: { repeat: { times: repeat.times ?? 0, steps } } }];
    }
    return [{ file, path, variables, callers, action }];
  }
}

function misplacedModel({ file, path }: Written): Error {
  const hint =
    "the placeholder `model` can only be the whole value of `returns` or `after` in a `call`, or of the console, a file, a register, typed memory or the exit code in an `expect`";
  return file.error(path, "the model answer's result cannot be used here", hint);
}

/** A value inside a text, in one of its two spellings. `form` says how to set out a list. */
function textOf(value: unknown, spelling: keyof Spelt, form?: string): string {
  if (form === "length") return String(Array.isArray(value) ? value.length : textOf(value, "text").length);
  if (!Array.isArray(value)) return String(value instanceof Spelt ? value[spelling] : value);
  const items = value.map((item) => textOf(item ?? "", spelling));
  return form === "lines" ? items.map((item) => `${item}\n`).join("") : items.join(form === "spaced" ? " " : ",");
}

/** With the steps inside each `repeat`, once each. */
export function everyStep(steps: readonly Step[], found: Step[] = []): Step[] {
  for (const step of steps) {
    found.push(step);
    if (step.action.repeat) everyStep(step.action.repeat.steps, found);
  }
  return found;
}

/** What a step expects or waits for. */
export function expectedBy({ action: { expect, run } }: Step): Expectations | undefined {
  return expect ?? (typeof run?.until === "object" ? run.until : undefined);
}

/** Every set of expectations in these steps, however deep. */
export function expectationsIn(steps: readonly Step[], unfold = flatten): Expectations[] {
  const found: Expectations[] = [];
  for (const step of everyStep(steps)) {
    const own = expectedBy(step);
    if (own) found.push(...unfold(own));
  }
  return found;
}
