import * as z from "zod";
import type { Input, TimedInput } from "../emulator/inputs.ts";
import type { Past } from "./replay.ts";
import { listSchema, nameSchema, STORED_LIMITS, wordSchema } from "./stored.ts";

const cyclesSchema = z.int().min(0).max(STORED_LIMITS.cycles);

/** `wait` is the cycles since the input before: small numbers that repeat, and so pack well. */
const wait = cyclesSchema;

// This is spelt out apart from `Input`, so that a change there cannot change the format unnoticed.
const inputSchema = z.discriminatedUnion("kind", [
  z.object({ wait, kind: z.literal("key"), key: nameSchema, down: z.boolean() }),
  z.object({ wait, kind: z.literal("text"), text: z.string() }),
  z.object({ wait, kind: z.literal("close") }),
  z.object({
    wait,
    kind: z.literal("tape"),
    action: z.enum(["play", "stop", "rewind", "auto"]),
    block: z.int().min(0).optional(),
  }),
  z.object({ wait, kind: z.literal("register"), name: nameSchema, value: wordSchema }),
  z.object({
    wait,
    kind: z.literal("memory"),
    address: wordSchema,
    units: listSchema(z.int().min(0).max(0xffff), STORED_LIMITS.characters),
    bank: z.int().min(0).optional(),
  }),
  z.object({ wait, kind: z.literal("call"), target: wordSchema, returnTo: wordSchema }),
  z.object({ wait, kind: z.literal("return") }),
]);

const inputsSchema = listSchema(inputSchema, STORED_LIMITS.inputs).transform((inputs): TimedInput[] => {
  let cycle = 0;
  return inputs.map(({ wait, ...input }) => {
    cycle += wait;
    return { ...(input satisfies Input), cycle };
  });
});

export const pastSchema = z
  .object({
    position: cyclesSchema,
    end: cyclesSchema,
    instructions: cyclesSchema,
    stopped: z.boolean(),
    inputs: inputsSchema,
  })
  .refine(
    ({ position, end, inputs }) => end >= Math.max(position, inputs.at(-1)?.cycle ?? 0),
    "the position or an input comes after the end",
  );

export function storedPast({ inputs, ...past }: Past): object {
  const waits = inputs.map(({ cycle, ...input }, index) => ({
    wait: cycle - (inputs[index - 1]?.cycle ?? 0),
    ...input,
  }));
  return { ...past, inputs: waits satisfies z.infer<typeof inputSchema>[] };
}
