import "./learn.css";
import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { messageOf } from "../../harness/errors.ts";
import { countAsLoading } from "../programs/background-load.ts";
import { openFiles } from "../programs/given-files.ts";
import { linkTo, route } from "../shell/route.ts";
import { shelves } from "../storage.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { chooseFiles, dropTarget, type GivenFiles, useOpenedFiles } from "../ui/files.ts";
import { CpuSwitch } from "./cpu-switch.tsx";
import { LessonPage } from "./lesson-page.tsx";
import { addLesson, chosenVersion, type Listing, lessons, lessonsAmong, removeLesson } from "./library.ts";
import { Markdown } from "./markdown.tsx";
import { Workbench } from "./workbench.tsx";

const WORKBENCH = linkTo("learn", { page: "workbench" });
const linkToLesson = ({ name }: Listing): string => linkTo("learn", { lesson: name });
const allVersions = (first: Listing): Listing[] => [first, ...first.versions.values()];

/** A lesson is added; anything else is a program for the workbench. */
async function take(files: GivenFiles): Promise<void> {
  const added: Listing[] = [];
  for (const found of lessonsAmong(files)) added.push(await countAsLoading(addLesson(found)));
  if (added.length > 0) {
    location.hash = added.length > 1 ? linkTo("learn") : linkToLesson(added[0]);
    return;
  }
  const entry = await openFiles(files);
  if (entry?.error) throw new Error(entry.error);
  if (entry) location.hash = linkTo("learn", { page: "workbench", entry: entry.id });
}

export function LearnView(): JSX.Element {
  const { params } = route.value;
  const solved = shelves.passed.names();
  const passed = lessons.value
    .filter((each) => allVersions(each).some(({ name }) => solved.includes(name)))
    .map(({ name }) => name);
  const [problem, setProblem] = useState<string>();
  const wanted = params.get("lesson");
  const index = lessons.value.findIndex((each) => allVersions(each).some(({ name }) => name === wanted));
  const [listing, next] = index < 0 ? [] : lessons.value.slice(index);
  // A link can name one version. The lesson's own name gives the one that the student has chosen.
  const shown =
    listing && ([...listing.versions.values()].find(({ name }) => name === wanted) ?? chosenVersion(listing));
  const onWorkbench = params.get("page") === "workbench";
  useLayoutEffect(() => void scrollTo(0, 0), [wanted, onWorkbench]);
  const open = (files: GivenFiles): void => void take(files).catch((error) => setProblem(messageOf(error)));
  useOpenedFiles(open);

  return (
    <div class="learn" {...dropTarget(open)}>
      {(listing || onWorkbench) && (
        <nav class="lesson-nav" aria-label="Lessons">
          <a href={linkTo("learn")}>All lessons</a>
          {lessons.value.map((each, at) => (
            <a
              key={each.name}
              class={passed.includes(each.name) ? "number passed" : "number"}
              href={linkToLesson(each)}
              title={each.title}
              aria-label={`${at + 1}: ${each.title}`}
              aria-current={each === listing ? "page" : undefined}
            >
              {at + 1}
            </a>
          ))}
          <a href={WORKBENCH} aria-current={onWorkbench ? "page" : undefined}>
            Workbench
          </a>
        </nav>
      )}
      {onWorkbench ? (
        <Workbench />
      ) : listing && shown ? (
        <>
          {listing.versions.size > 0 && <CpuSwitch first={listing} shown={shown} />}
          <LessonPage key={shown} listing={shown} />
          <a class="button onward" href={next ? linkToLesson(next) : WORKBENCH}>
            Next: {next?.title ?? "the workbench"} →
          </a>
        </>
      ) : (
        <Contents passed={passed} missing={wanted} onAdd={() => chooseFiles(open)} />
      )}
      {problem !== undefined && (
        <Dialog title="These files cannot be used" onClose={() => setProblem(undefined)}>
          <pre class="problem">{problem}</pre>
        </Dialog>
      )}
    </div>
  );
}

interface ContentsProps {
  passed: readonly string[];
  /** The lesson that the link named. */
  missing: string | null;
  onAdd(): void;
}

function Contents({ passed, missing, onAdd }: ContentsProps): JSX.Element {
  return (
    <div class="contents">
      <h2>How a computer works</h2>
      <p class="quiet">
        Each lesson has a live machine, something to predict, and an exercise that is checked as you go.
      </p>
      {missing !== null && <p class="problem">There is no lesson called “{missing}” in this browser.</p>}
      <ol>
        {lessons.value.map((each, at) => (
          <li key={each.name} class="panel">
            <a class="card" href={linkToLesson(each)}>
              <span class={passed.includes(each.name) ? "number passed" : "number"}>{at + 1}</span>
              <strong>
                {each.title}
                {passed.includes(each.name) && <span class="good"> · solved</span>}
              </strong>
              <span class="quiet">
                <Markdown text={each.opening} inline />
              </span>
            </a>
            {each.added && (
              <IconButton shape="close" label={`Remove ${each.title}`} onClick={() => removeLesson(each)} />
            )}
          </li>
        ))}
      </ol>
      <div class="further">
        <section class="panel">
          <h3>Inside the processor</h3>
          <p class="quiet">Step your own program through the five-stage pipeline, or through a cache of your design.</p>
          <a class="button primary" href={WORKBENCH}>
            Open the workbench
          </a>
        </section>
        <section class="panel">
          <h3>For teachers</h3>
          <p class="quiet">
            A lesson is a Markdown file with its programs and specs. Drop them here, or a zip of them.
          </p>
          <Button shape="open" label="Add a lesson" onClick={onAdd} />
        </section>
      </div>
    </div>
  );
}
