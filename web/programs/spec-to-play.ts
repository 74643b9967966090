import type { Job } from "../../harness/program/job.ts";
import type { Spec } from "../../harness/spec/spec.ts";

/** As much of a game's spec as Play needs, as plain JSON. It is made when the page is built. */
export interface SpecToPlay extends Pick<Spec, "path" | "title" | "description" | "original" | "controls"> {
  job: Omit<Job, "files"> & { names: string[] };
}

export function specToPlay({ path, title, description, original, controls, job }: Spec): SpecToPlay {
  const { files, ...settings } = job;
  return { path, title, description, original, controls, job: { ...settings, names: [...files.keys()] } };
}
