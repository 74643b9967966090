import { readFileSync } from "node:fs";

export function recordedCases(name) {
  const text = readFileSync(new URL(`../../conformance/${name}.jsonl`, import.meta.url), "utf8");
  return text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}
