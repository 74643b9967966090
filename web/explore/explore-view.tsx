import "./explore.css";
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { sameVersion } from "../../harness/edits/draft.ts";
import type { Spec } from "../../harness/spec/spec.ts";
import { LinkedEntry, SpecPage } from "../panels/spec-page.tsx";
import { type Entry, keyOf } from "../programs/entry.ts";
import { notePlace, placeNow, route } from "../shell/route.ts";
import { Button } from "../ui/button.tsx";
import { Problem } from "../ui/problem.tsx";
import { Select } from "../ui/select.tsx";
import { CoveragePanel } from "./coverage-panel.tsx";
import { FindingsPanel } from "./findings-panel.tsx";
import { Hunt } from "./hunt.ts";
import { ProgressPanel } from "./progress-panel.tsx";
import { Wall } from "./wall.tsx";
import { hasModel, needsText, type Wish } from "./wish.ts";

/** It outlasts the view, so that the search can go on after a visit to Debug. */
const latest = signal<Hunt | undefined>(undefined);

const AIMS: Readonly<Record<Wish["aim"], string>> = {
  failures: "Failures",
  differences: "Differences from the model",
  goal: "A way to a goal",
  maximum: "The highest value",
};

export function ExploreView(): JSX.Element {
  return <LinkedEntry>{(entry) => <Explore key={keyOf(entry)} entry={entry} />}</LinkedEntry>;
}

/** A search of another version of the program says nothing about this one. */
function huntOf(entry: Entry): Hunt | undefined {
  const hunt = latest.value;
  const isSame = hunt && entry.spec && keyOf(hunt.entry) === keyOf(entry) && sameVersion(hunt.spec.job, entry.spec.job);
  return isSame ? hunt : undefined;
}

function Explore({ entry }: { entry: Entry }): JSX.Element {
  const { spec, error } = entry;
  const hunt = huntOf(entry);
  useEffect(() => () => hunt?.stop(), [hunt]);
  return (
    <SpecPage class="explore" entry={entry} verb="Explore" doing="Exploring">
      {spec ? (
        <div class="explore-body">
          <div class="explore-side rows">
            <section class="panel rows" aria-label="The search">
              <WishForm entry={entry} spec={spec} hunt={hunt} />
              <ProgressPanel hunt={hunt} />
            </section>
            <FindingsPanel entry={entry} hunt={hunt} />
            {hunt && <CoveragePanel hunt={hunt} />}
          </div>
          <Wall hunt={hunt} />
        </div>
      ) : (
        <Problem message={error} />
      )}
    </SpecPage>
  );
}

/** What the address asks for, or else the usual aim. */
function firstWish(entry: Entry): Wish {
  const place = placeNow();
  const asked = aimsFor(entry).find((aim) => aim === place.get("aim"));
  if (asked) return { aim: asked, text: place.get("text") ?? "" };
  // Somebody who edits a game usually means it to differ.
  return { aim: hasModel(entry) && entry.overrides.program !== undefined ? "differences" : "failures", text: "" };
}

function aimsFor(entry: Entry): Wish["aim"][] {
  return (Object.keys(AIMS) as Wish["aim"][]).filter((aim) => aim !== "differences" || hasModel(entry));
}

function WishForm({ entry, spec, hunt }: { entry: Entry; spec: Spec; hunt: Hunt | undefined }): JSX.Element {
  const [wish, setWish] = useState(() => hunt?.wish ?? firstWish(entry));
  useEffect(() => hunt && notePlace({ ...hunt.wish }), [hunt, route.value]);
  const isBusy = hunt?.isBusy ?? false;
  const goesOn = hunt?.canGoOn && hunt.wish.aim === wish.aim && hunt.wish.text === wish.text;
  const submit = (event: Event): void => {
    event.preventDefault();
    if (isBusy) hunt?.stop();
    else if (goesOn) hunt.goOn();
    else {
      latest.peek()?.close();
      latest.value = new Hunt(entry, spec, wish);
    }
  };
  const isGoal = wish.aim === "goal";
  return (
    <form class="wish" onSubmit={submit}>
      <label class="rows">
        <span class="quiet">Look for</span>
        <Select
          value={wish.aim}
          choices={aimsFor(entry).map((aim) => [aim, AIMS[aim]])}
          disabled={isBusy}
          onChange={(aim) => setWish({ aim, text: "" })}
        />
      </label>
      <Button
        shape={isBusy ? "stop" : "play"}
        label={isBusy ? "Stop" : goesOn ? "Continue" : "Start"}
        type="submit"
        class="primary"
      />
      {needsText(wish) && (
        <label class="wish-text rows">
          <span class="quiet">
            {isGoal ? "The goal, written like an expect step of a spec" : "The expression to maximise"}
          </span>
          <input
            type="text"
            required
            readOnly={isBusy}
            spellcheck={false}
            autocapitalize="off"
            placeholder={isGoal ? "such as  status: exited" : "such as  [score]"}
            value={wish.text}
            onInput={({ currentTarget }) => setWish({ ...wish, text: currentTarget.value })}
          />
        </label>
      )}
    </form>
  );
}
