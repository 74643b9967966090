// For the views that show a result of one program under one spec.
import type { JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { isSpecPath } from "../../harness/program/target.ts";
import { currentId, entries, findEntry, keptPrograms } from "../programs/bench.ts";
import type { Entry } from "../programs/entry.ts";
import { SHIPPED_FILES, SHIPPED_SPECS } from "../programs/shipped.ts";
import { carryTo } from "../programs/tested-program.ts";
import { linkTo, route } from "../shell/route.ts";

/** Shows the entry that the address names. Another program's result must not stand in for that one's. */
export function LinkedEntry({ children }: { children(entry: Entry): JSX.Element }): JSX.Element {
  const { view, params } = route.value;
  const id = params.get("entry");
  const entry = useMemo(() => findEntry(id), [id, entries.value]);
  useEffect(() => {
    if (entry && entries.value.includes(entry)) currentId.value = entry.id;
  }, [entry?.id]);
  if (id === null || entry?.id === id)
    return entry ? children(entry) : <p class="quiet">Open a program or a spec first.</p>;
  return (
    <p class="problem" role="alert">
      “{id}” is not in this browser. <a href={linkTo(view)}>Choose a spec</a>, and drop your program on it.
    </p>
  );
}

export function SpecPicker({ entry }: { entry: Entry }): JSX.Element {
  const onBench = entries.value.map(({ id, title, spec }) => [
    id,
    spec && !title.startsWith(spec.title) && spec.scenarios.length > 0 ? `${spec.title}: ${title}` : title,
  ]);
  // Recordings are kept off the bench, where each would take a pane.
  const kept = keptPrograms()
    .filter(({ id, path, source }) => source === "opened" && id === path && isSpecPath(path))
    .filter(({ id }) => entries.value.every((each) => each.id !== id))
    .map(({ id, title }) => [id, `${title} (${id})`]);
  const others = [...SHIPPED_SPECS]
    .filter(([name]) => onBench.every(([id]) => id !== name))
    .map(([name, path]) => [name, /^title: *"?(.*?)"?$/m.exec(String(SHIPPED_FILES.get(path)))?.[1] ?? name]);
  return (
    <select
      aria-label="Spec"
      value={entry.id}
      onChange={({ currentTarget: { value: id } }) => {
        carryTo(id, entry);
        location.hash = linkTo(route.value.view, { entry: id });
      }}
    >
      {[...onBench, ...others, ...new Map(kept as [string, string][])].map(([id, title]) => (
        <option key={id} value={id}>
          {title}
        </option>
      ))}
    </select>
  );
}
