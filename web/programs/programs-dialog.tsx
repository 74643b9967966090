import "./programs-dialog.css";
import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { linkTo, route } from "../shell/route.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { downloadAll } from "../ui/saving.ts";
import { currentId, findEntry, flushEdits } from "./bench.ts";
import { type KeptItem, keptItems } from "./kept-items.ts";

/** All that the browser keeps, on the bench or not, readable or not. */
export function ProgramsDialog({ onClose }: { onClose(): void }): JSX.Element {
  useLayoutEffect(flushEdits, []);
  const items = keptItems();
  return (
    <Dialog title="Your programs" onClose={onClose}>
      <p class="quiet">
        {items.length > 0
          ? "These are kept in this browser only. Use Export to save a copy of any work that you must not lose."
          : "Nothing is here yet. What you open, write or edit is kept in this browser."}
      </p>
      <ul class="kept-items">
        {items.map((item) => (
          <Row key={item.key} item={item} onClose={onClose} />
        ))}
      </ul>
    </Dialog>
  );
}

function Row({ item, onClose }: { item: KeptItem; onClose(): void }): JSX.Element {
  const { title, about, refusal, open, merge } = item;
  const [doomed, setDoomed] = useState(false);
  const go = (view: string, params: Record<string, string>): void => {
    location.hash = linkTo(view, params);
    onClose();
  };
  const remove = (): void => {
    const { view, params } = route.peek();
    const id = params.get("entry");
    const isShown = (): boolean => findEntry(id)?.id === id;
    const wasShown = isShown();
    item.remove();
    if (wasShown && !isShown()) location.replace(linkTo(view, { entry: currentId.peek() }));
  };
  return (
    <li>
      <p>
        {title}
        <span class="quiet">{about}</span>
        {refusal && <span class="bad">Not kept. {refusal}</span>}
      </p>
      <div class="buttons">
        {merge && (
          <Button
            label="Merge"
            title={`Make these edits to ${merge.into.title} too`}
            onClick={() => {
              merge.run();
              go("debug", { entry: merge.into.id });
            }}
          />
        )}
        {open && <Button label="Open" onClick={async () => go(...(await open()))} />}
        <Button label="Export" onClick={() => downloadAll(title, item.files())} />
        <Button
          label={doomed ? "Really delete?" : "Delete"}
          class={doomed ? "bad" : undefined}
          onBlur={() => setDoomed(false)}
          onClick={() => (doomed ? remove() : setDoomed(true))}
        />
      </div>
    </li>
  );
}
