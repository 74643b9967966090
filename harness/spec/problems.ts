import type * as z from "zod";
import { typographyHint } from "../../cores/asm/tokens.ts";
import { didYouMean, listOf } from "../../cores/support/suggest.ts";

export type KeyPath = readonly PropertyKey[];

interface Problem {
  path: KeyPath;
  message: string;
  hint?: string;
  part?: "key";
}

const KINDS: Readonly<Record<string, string>> = {
  object: "a map",
  record: "a map",
  array: "a list",
  tuple: "a list",
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
};

/** Puts zod's issues in the words of someone who writes YAML. */
export function explain(issues: readonly z.core.$ZodIssue[], base: KeyPath): Problem[] {
  const problems = issues.flatMap((issue) => explainOne(issue, [...base, ...issue.path]));
  // A misspelt key also makes its map look incomplete, which is not worth saying.
  const misspelt = new Set(problems.filter(({ part }) => part).map(({ path }) => path.slice(0, -1).join()));
  return problems.filter(({ part, path }) => part || !misspelt.has(path.join()));
}

function explainOne(issue: z.core.$ZodIssue, path: KeyPath): Problem[] {
  const name = path.findLast((segment) => typeof segment === "string");
  const subject = typeof path.at(-1) === "string" ? `\`${name}\`` : `an item of \`${String(name)}\``;
  const wrong = (wanted: string, hint?: string): Problem[] => {
    if (issue.input === undefined) return [{ path: path.slice(0, -1), message: `${subject} is missing` }];
    return [{ path, message: `${subject} must be ${wanted}, not ${describeValue(issue.input)}`, hint }];
  };
  switch (issue.code) {
    case "unrecognized_keys":
      return issue.keys.map((key, index) => ({
        path: [...path, key],
        part: "key",
        message: `unknown key \`${key}\``,
        hint: typographyHint(key) ?? (index === 0 ? issue.message : undefined),
      }));
    case "invalid_key":
      return [{ path, part: "key", message: issue.issues[0].message }];
    case "invalid_type":
    case "invalid_union": {
      const wanted = wantedKinds([{ ...issue, path: [] }]);
      if (wanted || issue.code === "invalid_type") return wrong(listOf([...new Set(wanted ?? ["given"])], "or"));
      // Of the forms that a value may take, the one that its author meant has the right kind and the fewest strange keys.
      const attempts = issue.errors.filter((each) => !wantedKinds(each)).map((each) => explain(each, path));
      const strangeKeys = (problems: Problem[]): number =>
        problems.filter((each) => each.part && each.path.length === path.length + 1).length;
      return attempts.sort((a, b) => strangeKeys(a) - strangeKeys(b))[0];
    }
    case "invalid_value": {
      const choices = issue.values.map(String);
      return wrong(
        listOf(choices, "or"),
        typeof issue.input === "string" && choices.length > 1 ? didYouMean(issue.input, choices) : undefined,
      );
    }
    case "too_small":
    case "too_big": {
      const bound = issue.code === "too_small" ? `at least ${issue.minimum}` : `at most ${issue.maximum}`;
      if (!/^Too (small|big)/.test(issue.message)) return [{ path, message: issue.message }];
      return typeof issue.input === "number"
        ? wrong(bound)
        : [{ path, message: `the length of ${subject} must be ${bound}` }];
    }
    default:
      return [{ path, message: issue.message }];
  }
}

/** What the value should have been, if all that is wrong is its kind. */
function wantedKinds([issue, ...others]: readonly z.core.$ZodIssue[]): string[] | undefined {
  if (others.length > 0 || issue.path.length > 0) return undefined;
  if (issue.code === "invalid_type") return [KINDS[issue.expected] ?? "given"];
  if (issue.code !== "invalid_union") return undefined;
  const kinds = issue.errors.map(wantedKinds);
  return kinds.every((each) => each !== undefined) ? kinds.flat() : undefined;
}

function describeValue(value: unknown): string {
  if (value === null) return "empty";
  if (typeof value === "object") return Array.isArray(value) ? "a list" : "a map";
  return typeof value === "string" ? JSON.stringify(value.slice(0, 60)) : String(value);
}
