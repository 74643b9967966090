// What the user wants a search to look for.

import { UsageError } from "../../harness/errors.ts";
import { modelAnswerOf, prepareQuest } from "../../harness/explore/prepare.ts";
import type { Quest } from "../../harness/explore/quest.ts";
import { isSpecPath } from "../../harness/program/file-set.ts";
import { buildOrThrow, type Job } from "../../harness/program/job.ts";
import { loadSpec, type Spec } from "../../harness/spec/spec.ts";
import { buildInBackground } from "../machine/builder.ts";
import { loadInBackground } from "../programs/background-load.ts";
import type { Entry } from "../programs/entry.ts";

export interface Wish {
  /** `differences` are failures too, and those from the model answer as well. */
  aim: "failures" | "differences" | "goal" | "maximum";
  /** The goal's expectations, or the expression to maximise. */
  text: string;
}

export function needsText({ aim }: Pick<Wish, "aim">): boolean {
  return aim === "goal" || aim === "maximum";
}

/** The spec has a program of its own, and the entry runs another. */
export function hasModel({ path, overrides, unedited, run }: Entry): boolean {
  return !run && isSpecPath(path) && (overrides.program !== undefined || unedited !== undefined);
}

/** The notes say what is left out. Throws a `UsageError`. */
export async function questFor(
  entry: Entry,
  spec: Spec,
  { aim, text }: Wish,
): Promise<{ quest: Quest; notes: string[] }> {
  await buildInBackground(spec.job);
  buildOrThrow(spec.job);
  const model = aim === "differences" ? await modelOf(entry) : undefined;
  const [reach, maximize] = [aim === "goal" ? text : undefined, aim === "maximum" ? text : undefined];
  return prepareQuest(spec, { reach, maximize, model });
}

async function modelOf({ path, host, overrides }: Entry): Promise<Job> {
  try {
    const own = await loadInBackground(() => loadSpec(path, host, { ...overrides, program: undefined }));
    await buildInBackground(own.job);
    return await modelAnswerOf(own, host);
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    throw new UsageError(`There is no model answer to compare with, so look for failures alone: ${error.message}`);
  }
}
