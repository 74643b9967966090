// Only assembling shows which files a program includes, and `loadJob` needs the answer at once. So a load is given up
// when it comes to a source that the worker has not assembled, and is begun again when the worker has.

import { type Files, normalisePath } from "../../cores/support/files.ts";
import { sameBytes, sameValue } from "../../harness/edits/draft.ts";
import { folderOf } from "../../harness/program/folder.ts";
import { assembleOnThisThread, type Builder, type Job, mainContent, mainName } from "../../harness/program/job.ts";
import {
  type AssembledJob,
  assembleInBackground,
  buildInBackground,
  keepWith,
  keptAssemblies,
} from "../machine/builder.ts";
import { oneAtATime } from "../machine/threads.ts";
import { notifyDuring } from "../ui/notices.tsx";

/** A load takes one round for each program, each set of options, and each level of includes that were not given. */
const MOST_ROUNDS = 100;

class NotAssembled extends Error {
  readonly job: Job;

  constructor(job: Job) {
    super();
    this.job = job;
  }
}

/** What the worker has done for the load that is running at this instant, if one is. No job holds these yet. */
let assembliesOfLoad: AssembledJob[] | undefined;
const inTurn = oneAtATime();
let unfinished = 0;

/** A program is stored only once it has been loaded. */
export function isLoading(): boolean {
  return unfinished > 0;
}

/** For work that must end before the user's files are stored. */
export function countAsLoading<Result>(work: Promise<Result>): Promise<Result> {
  unfinished++;
  return work.finally(() => unfinished--);
}

/**
 * Gives what `load` returns, with the assembling done by the worker. `load` is called several times, so it must change
 * nothing. Loads end in the order in which they began.
 */
export function loadInBackground<Result>(load: () => Result): Promise<Result> {
  return countAsLoading(inTurn(() => loadInRounds(load)));
}

async function loadInRounds<Result>(load: () => Result): Promise<Result> {
  const assemblies: AssembledJob[] = [];
  while (assemblies.length < MOST_ROUNDS) {
    let wanted: Job;
    try {
      assembliesOfLoad = assemblies;
      return load();
    } catch (error) {
      if (!(error instanceof NotAssembled)) throw error;
      wanted = error.job;
    } finally {
      assembliesOfLoad = undefined;
    }
    const message = `Assembling ${mainName(wanted)}. It will open when that is done.`;
    const assembly = await notifyDuring(assembleInBackground(wanted), message);
    if (!assembly) break;
    assemblies.push(assembly);
  }
  return load();
}

export const IN_BACKGROUND: Builder = { assemble: assembleForLoad, build: buildInBackground };

/** Outside `loadInBackground`, the page's thread does what the worker has not done. */
function assembleForLoad(job: Job, files: Files): unknown {
  const alike = keptAssemblies().filter((each) => isSameSource(each.job, job));
  // The reading stops at the first file that differs, so `files` is asked only for what the assembler would ask.
  const same = alike.find(({ job: sent, asked }) =>
    asked.every((name) => sameBytes(files.read(name), folderOf(sent.files).read(name))),
  );
  if (same) {
    keepWith(job, same);
    return same.assembled;
  }
  if (!assembliesOfLoad) return assembleOnThisThread(job, files);
  const atHand = new Map(job.files);
  for (const name of alike.flatMap(({ asked }) => asked)) {
    const content = files.read(name);
    if (content !== undefined) atHand.set(normalisePath(name), content);
  }
  throw new NotAssembled({ ...job, files: atHand });
}

/** Even line ends count, since a text file may be included as data. */
function isSameSource(a: Job, b: Job): boolean {
  const settings = (job: Job): unknown => [job.machine, mainName(job), job.options];
  return sameValue(settings(a), settings(b)) && sameBytes(mainContent(a), mainContent(b));
}
