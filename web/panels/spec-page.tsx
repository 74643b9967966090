// For the views that show a result of one program under one spec.
import "./spec-page.css";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { isSpecPath } from "../../harness/program/file-set.ts";
import { currentId, entries, findEntry, keptPrograms, replaceEntry } from "../programs/bench.ts";
import type { Entry } from "../programs/entry.ts";
import { SHIPPED_FILES, SHIPPED_SPECS } from "../programs/shipped.ts";
import { carryTo, openToTest, testedName } from "../programs/tested-program.ts";
import { linkTo, notePlace, route } from "../shell/route.ts";
import { Button } from "../ui/button.tsx";
import { chooseFiles, dropTarget, type GivenFiles, useOpenedFiles } from "../ui/files.ts";
import { Select } from "../ui/select.tsx";

/** Shows the entry that the address names. Another program's result must not stand in for that one's. */
export function LinkedEntry({ children }: { children(entry: Entry): JSX.Element }): JSX.Element {
  const { view, params } = route.value;
  const id = params.get("entry");
  const entry = useMemo(() => findEntry(id), [id, entries.value]);
  useEffect(() => {
    if (entry && entries.value.includes(entry)) currentId.value = entry.id;
    if (entry && id === null) notePlace({ entry: entry.id });
  }, [entry?.id, params]);
  if (id === null || entry?.id === id)
    return entry ? children(entry) : <p class="quiet">Open a program or a spec first.</p>;
  return (
    <p class="problem" role="alert">
      “{id}” is not in this browser. <a href={linkTo(view)}>Choose a spec</a>, and drop your program on it.
    </p>
  );
}

interface SpecPageProps {
  entry: Entry;
  class: string;
  /** What the view does with a program, as in "Test" and "Testing". */
  verb: string;
  doing: string;
  /** After the choice of a spec, and at the end of the toolbar. */
  filter?: ComponentChildren;
  tools?: ComponentChildren;
  children: ComponentChildren;
}

/** A toolbar that chooses the spec and the program, above the results. A program can be dropped anywhere on it. */
export function SpecPage({ entry, verb, doing, filter, tools, children, ...rest }: SpecPageProps): JSX.Element {
  const { spec, original } = entry;
  const open = async (files: GivenFiles): Promise<void> => {
    const { view } = route.peek();
    const opened = await openToTest(files, entry);
    // A slow source leaves time to go to another view.
    if (opened && route.peek().view === view) location.replace(linkTo(view, { entry: opened.id }));
  };
  useOpenedFiles(open);
  return (
    <div class={`spec-page rows ${rest.class}`} {...dropTarget(open)}>
      <div class="toolbar">
        <SpecPicker entry={entry} />
        {filter}
        {spec && <span>{`${doing} ${testedName(entry)}`}</span>}
        <Button shape="open" label={`${verb} your own program`} onClick={() => chooseFiles(open)} />
        {original && <Button label={`Back to ${original.title}`} onClick={() => replaceEntry(original)} />}
        {tools}
      </div>
      {children}
    </div>
  );
}

type Named = [id: string, title: string];

function SpecPicker({ entry }: { entry: Entry }): JSX.Element {
  const onBench = entries.value.map(
    ({ id, title, spec }): Named => [
      id,
      spec && !title.startsWith(spec.title) && spec.scenarios.length > 0 ? `${spec.title}: ${title}` : title,
    ],
  );
  // Recordings are kept off the bench, where each would take a pane.
  const kept = keptPrograms()
    .filter(({ id, path, source }) => source === "opened" && id === path && isSpecPath(path))
    .filter(({ id }) => entries.value.every((each) => each.id !== id))
    .map(({ id, title }): Named => [id, `${title} (${id})`]);
  const others = [...SHIPPED_SPECS]
    .filter(([name]) => onBench.every(([id]) => id !== name))
    .map(([name, path]): Named => [name, /^title: *"?(.*?)"?$/m.exec(String(SHIPPED_FILES.get(path)))?.[1] ?? name]);
  const choose = async (id: string): Promise<void> => {
    const { view } = route.peek();
    await carryTo(id, entry);
    if (route.peek().view === view) location.hash = linkTo(view, { entry: id });
  };
  return <Select label="Spec" value={entry.id} choices={[...onBench, ...others, ...new Map(kept)]} onChange={choose} />;
}
