import fc from "fast-check";
import { expect, test } from "vitest";
import { UsageError } from "../errors.ts";
import { readKept, writeKept } from "./kept-program.ts";
import { checksum, packRun, unpackRun } from "./link.ts";
import { readRun, writeRun } from "./saved-run.ts";
import { fixture, fixtureLink, reach } from "./testing/runs.ts";

const settings = (numRuns) => ({ seed: 5, numRuns });

/** Whether it opened. Anything thrown but a message for the user fails the test. */
async function opens(open) {
  try {
    await open();
    return true;
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    return false;
  }
}

/** Runs the property, and checks that the cases were neither all refused nor all harmless. */
async function fuzz(cases, open, numRuns) {
  const outcomes = new Set();
  const property = fc.asyncProperty(cases, async (each) => void outcomes.add(await opens(() => open(each))));
  await fc.assert(property, settings(numRuns));
  expect(outcomes.size).toBe(2);
}

const oddValue = fc.oneof(
  fc.jsonValue({ maxDepth: 2 }),
  fc.nat(2000),
  fc.constantFrom(
    undefined,
    -1,
    0.5,
    2 ** 32 - 1,
    2 ** 53,
    "",
    "__proto__",
    "constructor",
    "..",
    "/",
    "pc",
    "call",
    "return",
  ),
);

/** The JSON with some of its values, at any depth, replaced or removed. */
function withOddValues(text) {
  return fc.array(fc.tuple(fc.nat(), oddValue), { minLength: 1, maxLength: 2 }).map((changes) => {
    const json = JSON.parse(text);
    const placesIn = (holder) =>
      Object.entries(holder).flatMap(([key, value]) => [
        [holder, key],
        ...(value instanceof Object ? placesIn(value) : []),
      ]);
    const places = placesIn(json);
    for (const [pick, value] of changes) {
      const [holder, key] = places[pick % places.length];
      holder[key] = value;
    }
    return JSON.stringify(json);
  });
}

function withSplices(text) {
  return fc
    .tuple(fc.nat(text.length), fc.nat(3), fc.string({ maxLength: 3 }))
    .map(([at, cut, added]) => text.slice(0, at) + added + text.slice(at + cut));
}

/** A far position is reached in slices, so the user can give up, as this does. */
function replayBriefly(run) {
  let slices = 0;
  return reach(run, () => {
    if (++slices > 4 && run.past.position > 3e6) throw new UsageError("given up");
  });
}

test.each([
  ["state", fixture("state-v1.rbstate")],
  ["link", writeRun(unpackRun(fixtureLink()))],
])("the JSON of a damaged %s runs or is refused", (_, text) =>
  fuzz(fc.oneof(withOddValues(text), withSplices(text)), (each) => replayBriefly(readRun(each)), 300),
);

test("a damaged link is refused, or is the same link", () => {
  const same = packRun(unpackRun(fixtureLink()));
  return fuzz(withSplices(fixtureLink()), (each) => expect(packRun(unpackRun(each))).toBe(same), 500);
});

test("a damaged link with a checksum to match is read or refused", () =>
  fuzz(withSplices(fixtureLink().split(".")[1]), (data) => unpackRun(`1.${data}.${checksum(data)}`), 1000));

test("a damaged storage record is refused, or can be written back", () => {
  const [text] = Object.values(JSON.parse(fixture("storage-v1.json")));
  return fuzz(fc.oneof(withOddValues(text), withSplices(text)), (each) => writeKept(readKept(each)), 1000);
});
