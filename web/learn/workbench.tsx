import type { JSX } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import type { Backend } from "../../cores/backend.ts";
import { BACKENDS } from "../../cores/registry.ts";
import { folderOf } from "../../harness/program/folder.ts";
import { build } from "../../harness/program/job.ts";
import { openProgram } from "../../harness/program/target.ts";
import type { Spec } from "../../harness/spec/spec.ts";
import { Choice } from "../panels/controls.tsx";
import { editsOf, entries } from "../programs/bench.ts";
import type { Edits } from "../programs/edits.ts";
import { linkTo, route } from "../shell/route.ts";
import { Button } from "../ui/button.tsx";
import { LessonMachine } from "./lesson-machine.tsx";
import { answerTo, StudiedProgram } from "./studied-program.ts";

interface Offer {
  /** In links. */
  id: string;
  title: string;
  spec: Spec;
  /** Of a program on the bench. They are the same as in Debug. */
  edits?: Edits;
  hasPipeline: boolean;
}

function blankFor({ id, title, extensions, template }: Backend): Omit<Offer, "hasPipeline"> {
  const path = `main${extensions[0]}`;
  const spec = openProgram(path, folderOf(new Map([[path, template]])), { machine: id });
  return { id: `new-${id}`, title: `Your own, for the ${title}`, spec };
}

/** What is on the bench, and a page to type on, for each machine that has a CPU to look into. */
function offers(): Offer[] {
  return BACKENDS.flatMap((backend) => {
    const blank = blankFor(backend);
    const { architecture } = build(blank.spec.job);
    if (!architecture) return [];
    const onBench = entries.value.flatMap((entry) => {
      const { id, title, spec } = entry;
      return spec?.job.machine === backend.id
        ? [{ id, title: `${title}, on the ${backend.title}`, spec, edits: editsOf(entry) }]
        : [];
    });
    return [blank, ...onBench].map((offer) => ({ ...offer, hasPipeline: architecture.dataflow !== undefined }));
  });
}

/** Any program, stepped through the pipeline or a cache. */
export function Workbench(): JSX.Element {
  const { params } = route.value;
  const all = useMemo(offers, [entries.value]);
  const offer =
    all.find(({ id }) => id === params.get("entry")) ?? all.find(({ hasPipeline }) => hasPipeline) ?? all[0];
  const model = offer.hasPipeline && params.get("model") !== "cache" ? "pipeline" : "cache";
  const program = useMemo(() => {
    const { spec, edits, id } = offer;
    const isGame = Object.keys(spec.controls).length > 0;
    const show = isGame || !offer.hasPipeline ? (["screen"] as const) : [];
    const typing = edits ?? answerTo(spec.job, `workbench/${id}`);
    return new StudiedProgram(typing, spec.controls, { show: [...show], speed: "fast" });
  }, [offer.id, offer.edits?.unedited]);
  useLayoutEffect(() => program.models.show(model), [program, model]);
  const go = (changed: Record<string, string>): void => {
    location.hash = linkTo("learn", { page: "workbench", entry: offer.id, model, ...changed });
  };
  return (
    <div class="workbench rows">
      <div class="toolbar">
        <h2 class="spacer">Inside the processor</h2>
        <Choice
          label="Program"
          value={offer.id}
          choices={all.map(({ id, title }) => [id, title] as const)}
          onChange={(entry) => go({ entry })}
        />
        <div class="buttons">
          <Button
            label="Pipeline"
            aria-pressed={model === "pipeline"}
            disabled={!offer.hasPipeline}
            title={offer.hasPipeline ? undefined : "This CPU's instructions do not fit the five stages"}
            onClick={() => go({ model: "pipeline" })}
          />
          <Button label="Cache" aria-pressed={model === "cache"} onClick={() => go({ model: "cache" })} />
        </div>
      </div>
      {params.has("entry") && params.get("entry") !== offer.id && (
        <p class="problem">
          “{params.get("entry")}” is not open in Play, or its machine has no pipeline or cache model.
        </p>
      )}
      <LessonMachine key={program} program={program} label="Workbench" />
      <p class="quiet">
        The pipeline and the cache are models that follow what the program really does. Their stalls and misses do not
        slow the machine, and they do not match any one real chip.
      </p>
    </div>
  );
}
