/** The copy of a spec that students are given: one file, with no model answer and nothing hidden. */

import { mapValues } from "../../cores/support/collections.ts";
import { baseName, type Content, pathBeside } from "../../cores/support/files.ts";
import { decodeText, looksBinary } from "../../cores/support/text.ts";
import { UsageError } from "../errors.ts";
import { mainContent, mapOptionPaths } from "../program/job.ts";
import { backendOf } from "../program/machines.ts";
import type { RecordedCase } from "./random.ts";
import { goldenPictures, type Layer, merged, type RandomCases, ruleGivers, type Scenario } from "./scenarios.ts";
import type { ScenarioData, SpecData } from "./schema.ts";
import { optionsOf, readLayers, type Spec, type SpecHost } from "./spec.ts";
import { everyStep, type Written } from "./steps.ts";
import { writeYaml } from "./write-yaml.ts";

export interface StudentsCopy {
  yaml: string;
  /** What cannot be inside it, such as golden pictures, by path from its folder. */
  beside: Map<string, Content>;
}

export interface CopySettings {
  /** The text that stands in the place of the model answer. */
  starter?: Content;
  record(random: RandomCases): Promise<RecordedCase[]>;
}

const HEADING = " Test your program with: retrobench test THIS_FILE --program YOUR_FILE";

/** It is written afresh from the spec's data, so no comment, unused sequence or spec that it extends gives anything away. */
export async function studentsCopy(
  spec: Spec,
  host: SpecHost,
  { starter, record }: CopySettings,
): Promise<StudentsCopy> {
  const layers = readLayers(spec.path, host);
  const shown = spec.scenarios.filter(({ hidden }) => !hidden);
  if (shown.length === 0) throw new UsageError(`${spec.path} has no scenario that students may see`);
  const files = new CopiedFiles(spec, host, merged(layers, "files"));
  const own = layers[layers.length - 1];

  const scenarios: object[] = [];
  for (const [index, data] of (own.data.scenarios ?? []).entries()) {
    const made = shown.filter(({ written }) => written.path[1] === index);
    const { hidden: _, visibility: __, ...kept } = data;
    // Not even the files that its options name may come from a hidden scenario.
    if (made.length === 0) continue;
    const options = data.options && files.inOptions(own, data.options, made[0]);
    if (!data.random) scenarios.push({ ...kept, options });
    else for (const each of made) scenarios.push(await recordedScenario(kept, each, record, files));
  }
  const steps = shown.flatMap((each) => everyStep(each.steps));
  for (const { picture, ...written } of goldenPictures(shown)) files.addPicture(picture, written);

  const used = new Set(steps.flatMap((step) => [step, ...step.callers].map(({ path }) => path.slice(0, 2).join())));
  const sequences = Object.entries(merged(layers, "sequences")).filter(
    ([name, body]) => used.has(`sequences,${name}`) || body.length === 0,
  );
  const options = Object.assign({}, ...layers.map((layer) => files.inOptions(layer, optionsOf(layer.data))));
  const all: SpecData = Object.assign({}, ...layers.map(({ data }) => data));
  const { extends: _, program: __, original: ___, scenarios: ____, setup, ...settings } = all;
  const data = {
    ...settings,
    title: spec.title,
    machine: spec.job.machine,
    source: starterText(spec, starter),
    options: orNothing(options),
    files: orNothing(files.texts),
    controls: orNothing(merged(layers, "controls")),
    legend: orNothing(merged(layers, "legend")),
    always: ruleGivers(layers).findLast((layer) => layer.data.always)?.data.always,
    sequences: orNothing(Object.fromEntries(sequences)),
    setup: steps.some((step) => (step.callers[0] ?? step).path[0] === "setup") ? setup : undefined,
    scenarios,
  };
  return { yaml: writeYaml(data, HEADING), beside: files.beside };
}

/** The model's results for the cases take the place of the model. */
async function recordedScenario(
  data: ScenarioData,
  scenario: Scenario,
  record: CopySettings["record"],
  files: CopiedFiles,
): Promise<object> {
  const { name, points, variables, random, written } = scenario;
  const recorded = (await record(random as RandomCases)).map((each) => ({
    with: { ...variables, ...each.with },
    model: each.model,
  }));
  return {
    ...data,
    name: name.replaceAll("${", () => "$${"),
    points,
    options: data.options && files.inOptions(written, scenario.settings.options ?? {}, scenario),
    cases: undefined,
    random: { recorded },
  };
}

/** The files that options and steps name. Texts go inside the copy, and the others beside it. */
class CopiedFiles {
  readonly texts: Record<string, string>;
  readonly beside = new Map<string, Content>();
  private readonly spec: Spec;
  private readonly host: SpecHost;

  constructor(spec: Spec, host: SpecHost, texts: Record<string, string>) {
    this.spec = spec;
    this.host = host;
    this.texts = texts;
  }

  inOptions(
    { file }: Pick<Layer, "file">,
    options: Record<string, unknown>,
    scenario?: Scenario,
  ): Record<string, unknown> {
    const { machine } = this.spec.job;
    return mapValues(options, (value, name) => {
      if (!backendOf(machine).options[name].type.startsWith("file")) return value;
      if (JSON.stringify(value).includes("${"))
        throw file.error(
          scenario?.written.path ?? [],
          "the students' copy cannot hold a file whose name is a placeholder",
        );
      return mapOptionPaths(machine, { [name]: value }, (path) => this.add(file.path, path))[name];
    });
  }

  addPicture(picture: string, { file, path }: Written): void {
    const folder = file.path.slice(0, -baseName(file.path).length);
    const [name, content] = [picture.slice(folder.length), this.host.read(picture)];
    if (!picture.startsWith(folder) || /^(\.\.|\/)/.test(name))
      throw file.error(path, "for the students' copy, a golden picture must be in the spec's folder or below it");
    if (content === undefined) throw file.error(path, `there is no golden picture ${picture}`);
    this.beside.set(name, content);
  }

  private add(specPath: string, path: string): string {
    const content = this.host.read(pathBeside(specPath, path)) ?? this.spec.provided.get(path);
    if (content === undefined || (Object.hasOwn(this.texts, path) && this.texts[path] === content)) return path;
    const name = baseName(path);
    if (looksBinary(content)) {
      this.beside.set(name, content);
      return name;
    }
    const { text } = decodeText(content);
    if (Object.hasOwn(this.texts, name) && this.texts[name] !== text)
      throw new UsageError(`two of the spec's files are called ${name}; rename one of them`);
    this.texts[name] = text;
    return name;
  }
}

function starterText({ job }: Spec, starter: Content | undefined): string {
  const { language, template } = backendOf(job.machine);
  if (starter === undefined)
    return `${language.commentMark} Your own program takes the place of this one.\n${template}`;
  if (looksBinary(starter)) throw new UsageError("the starter must be source text");
  const [text, model] = [starter, mainContent(job)].map((each) => decodeText(each).text);
  if (text.trim() === model.trim())
    throw new UsageError("the starter is the model answer, which students must not get");
  return text;
}

function orNothing<Entries extends object>(entries: Entries): Entries | undefined {
  return Object.keys(entries).length > 0 ? entries : undefined;
}
