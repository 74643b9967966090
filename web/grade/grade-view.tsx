import "./grade.css";
import type { JSX } from "preact";
import { baseName } from "../../cores/support/files.ts";
import { messageOf } from "../../harness/errors.ts";
import { type Grade, remarkOf, whyUnrun } from "../../harness/grading/grade.ts";
import { type GradebookRequest, gradebookWriter } from "../../harness/grading/gradebook.ts";
import { feedbackPages, gradesHtml } from "../../harness/grading/html-report.ts";
import { gradesCsv } from "../../harness/grading/reports.ts";
import { similarityHtml } from "../../harness/grading/similarity-report.ts";
import { summaryOf } from "../../harness/grading/statistics.ts";
import { SHIPPED_SPECS } from "../programs/shipped.ts";
import { Button } from "../ui/button.tsx";
import { chooseFiles, chooseFolder, dropTarget, useOpenedFiles } from "../ui/files.ts";
import { notify } from "../ui/notices.tsx";
import { Problem } from "../ui/problem.tsx";
import { download, downloadAll } from "../ui/saving.ts";
import { Select } from "../ui/select.tsx";
import { chosenClass, chosenSpec, debug, type Graded, state, takeClass, takeFiles, takeSpec } from "./grading.ts";

export function GradeView(): JSX.Element {
  useOpenedFiles(takeFiles);
  const { problem, progress, graded } = state.value;
  const [firstPath] = chosenClass.value?.keys() ?? [];
  const count = chosenClass.value?.size ?? 0;
  const shipped = Array.from(SHIPPED_SPECS, ([name, path]) => [path, name] as const);
  return (
    <div class="grade rows" {...dropTarget(takeFiles)}>
      <h2>Grade a class</h2>
      <p class="quiet">
        Drop a spec and the class's zip here. Nothing is uploaded. The marks are not kept after a reload, so save the
        files that you need.
      </p>
      <div class="grade-inputs">
        <section class="panel toolbar">
          <h3 class="spacer">Spec: {chosenSpec.value ? baseName(chosenSpec.value.path) : "none yet"}</h3>
          <Button
            label="Choose files"
            title="Choose the spec together with the files that it uses"
            onClick={() => chooseFiles(takeFiles)}
          />
          <Select
            label="A shipped spec"
            value=""
            choices={[["", "Shipped specs"], ...shipped]}
            onChange={(path) => path && takeSpec(path, new Map())}
          />
        </section>
        <section class="panel toolbar">
          <h3 class="spacer">Class: {count > 1 ? `${count} files` : (firstPath ?? "none yet")}</h3>
          <Button label="Choose a zip" onClick={() => chooseFiles(takeClass)} />
          <Button label="Choose a folder" onClick={() => chooseFolder(takeClass)} />
        </section>
      </div>
      <Problem message={problem} />
      {progress && (
        <p role="status">
          Graded {progress.done} of {progress.total}
        </p>
      )}
      {graded && <Results graded={graded} />}
    </div>
  );
}

function saveGradebook({ spec, roster, grades }: Graded, exported?: GradebookRequest["exported"]): void {
  try {
    const { content, notes } = gradebookWriter(
      { title: spec.title, download: roster.system, exported },
      grades,
    )(grades);
    download("gradebook.csv", content);
    if (notes.length > 0) notify(notes.join("\n"));
  } catch (error) {
    notify(
      messageOf(error)
        .replace(/ \(--\w+\)/g, "")
        .replace("name the column", "give the spec its title"),
    );
  }
}

function Results({ graded }: { graded: Graded }): JSX.Element {
  const { spec, reading, roster, grades } = graded;
  const saves = {
    "Marks (CSV)": () => download("grades.csv", gradesCsv(grades)),
    Report: () => download("grades.html", gradesHtml(spec.title, grades)),
    "Feedback pages": () => downloadAll("feedback", feedbackPages(spec.title, grades)),
    Gradebook: () => saveGradebook(graded),
    "Fill in my gradebook…": () => chooseFiles(([[name, content]]) => saveGradebook(graded, { name, content })),
    Similarity: () => download("similarity.html", similarityHtml(spec, reading, roster.students, grades, new Map())),
  };
  return (
    <>
      <div class="toolbar">
        <p class="spacer summary" role="status">
          {summaryOf(grades)}
        </p>
        {Object.entries(saves).map(([name, save]) => (
          <Button key={name} label={name} onClick={save} />
        ))}
      </div>
      {roster.skipped.length > 0 && (
        <p class="quiet">These hold no program, so they were not graded: {roster.skipped.join(", ")}</p>
      )}
      <div class="panel">
        {grades.map((grade) => (
          <Row key={grade} graded={graded} grade={grade} />
        ))}
      </div>
    </>
  );
}

function Row({ graded, grade }: { graded: Graded; grade: Grade }): JSX.Element {
  const { student, points, outOf, notGraded, file, scenarios } = grade;
  const unrun = whyUnrun(grade);
  return (
    <details>
      <summary>
        <span>{student}</span>
        <strong class={notGraded !== undefined ? "quiet" : points === outOf ? "good" : "bad"}>
          {notGraded === undefined ? `${points} / ${outOf}` : "no mark"}
        </strong>
        <span class="quiet">{remarkOf(grade)}</span>
      </summary>
      {unrun !== undefined && <pre class="wrapped">{unrun}</pre>}
      {file !== undefined && <Button label={`Open ${file} in Debug`} onClick={() => debug(graded, grade)} />}
      {scenarios.map(
        ({ name, explanation }, index) =>
          explanation !== undefined && (
            <div key={name} class="problem">
              <div class="toolbar">
                <h3 class="spacer">{name}</h3>
                <Button label="Debug this failure" onClick={() => debug(graded, grade, index)} />
              </div>
              <pre>{explanation}</pre>
            </div>
          ),
      )}
    </details>
  );
}
