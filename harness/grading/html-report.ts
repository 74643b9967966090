import { escapeMarkup } from "../output/markup.ts";
import { foldName } from "../program/folder.ts";
import type { Score } from "../scenario/results.ts";
import { failuresIn, type Grade, type GradedScenario, type GradedTask, whyUnrun } from "./grade.ts";
import STYLE from "./report.css?raw";
import { type ClassStatistics, statisticsOf } from "./statistics.ts";

const MOST_MISSED = 4;
/** In characters, each of which may take three of the 255 bytes that a name can have. */
const LONGEST_FILE_NAME = 70;

/** The class at a glance, its table, and then each student's failures. */
export function gradesHtml(title: string, grades: readonly Grade[]): string {
  const students = grades.map((grade, index) => (hasRemarks(grade) ? student(grade, index) : ""));
  return page(
    title,
    "Grades",
    `${overview(statisticsOf(grades), grades.length)}\n${table(grades)}\n${students.join("")}`,
  );
}

/** A page to give to one student. It says nothing of the others. */
function feedbackHtml(title: string, grade: Grade): string {
  const passed = grade.scenarios.filter((each) => each.passed).map(({ name }) => `<li>${escapeMarkup(name)}</li>`);
  const tasks = grade.tasks.map(({ name, points, outOf }) => meter(name, points, outOf));
  const panels = [
    student(grade, 0),
    whyUnrun(grade) === undefined ? `<div class="panel"><h2>Points</h2>${tasks.join("")}</div>` : "",
    passed.length > 0 ? `<div class="panel"><h2>What works</h2><ul class="passed">${passed.join("")}</ul></div>` : "",
  ];
  return page(title, "Feedback", panels.join("\n"));
}

/** Each student's page, by a file name that every system allows and that no other student has. */
export function feedbackPages(title: string, grades: readonly Grade[]): Map<string, string> {
  const taken = new Set<string>();
  return new Map(
    grades.map((grade) => {
      const stem = grade.student.replace(/[\\/:*?"<>|\p{Cc}]|^\./gu, "_").slice(0, LONGEST_FILE_NAME);
      let name = stem;
      for (let count = 2; taken.has(foldName(name)); count++) name = `${stem} (${count})`;
      taken.add(foldName(name));
      return [`${name}.html`, feedbackHtml(title, grade)];
    }),
  );
}

/** One self-contained page, which allows no script. */
export function page(title: string, kind: string, body: string): string {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>${escapeMarkup(title)}: ${kind.toLowerCase()}</title>
<style>${STYLE}</style>
<main>
<header><p class="quiet">${kind}</p><h1>${escapeMarkup(title)}</h1></header>
${body}</main>
</html>
`;
}

function hasRemarks({ scenarios }: Grade): boolean {
  return scenarios.some(({ passed, findings }) => !passed || findings);
}

function overview(
  { medianPercent, fullMarks, unrun, notGraded, bands, tasks, missed }: ClassStatistics,
  count: number,
): string {
  const figures = {
    Submissions: count,
    Median: `${medianPercent}%`,
    "Full marks": fullMarks,
    "Could not be run": unrun,
    ...(notGraded > 0 && { "Not graded": notGraded }),
  };
  const tiles = Object.entries(figures).map(
    ([name, value]) => `<div class="panel"><dt>${name}</dt><dd>${value}</dd></div>`,
  );
  const means = tasks.map(({ name, mean, outOf }) => meter(name, mean, outOf));
  const misses = missed
    .slice(0, MOST_MISSED)
    .map(({ task, name, students }) => meter(`${task}: ${name}`, students, count - unrun - notGraded));
  const charts = {
    "Students by score, in percent": histogram(bands),
    "Mean points": means.join(""),
    "Most often failed": misses.join("") || `<p class="quiet">No program that ran failed a scenario.</p>`,
  };
  const panels = Object.entries(charts).map(([name, chart]) => `<div class="panel"><h2>${name}</h2>${chart}</div>`);
  return `<dl class="figures">${tiles.join("")}</dl>\n<div class="charts">${panels.join("\n")}</div>`;
}

function meter(label: string, value: number, outOf: number): string {
  const bar = `<span class="bar" style="--filled: ${outOf > 0 ? Math.round((100 * value) / outOf) : 0}%"></span>`;
  return `<div class="meter"><span>${escapeMarkup(label)}</span><span class="quiet">${value} of ${outOf}</span>${bar}</div>`;
}

function histogram(bands: readonly number[]): string {
  const [pitch, tallest, base] = [30, 130, 148];
  const columns = bands.map((count, band) => {
    const height = Math.ceil((tallest * count) / Math.max(1, ...bands));
    const x = (band + 0.5) * pitch;
    return `<rect x="${x - 12}" y="${base - height}" width="24" height="${height}" rx="2"/><text x="${x}" y="${base - height - 5}">${count || ""}</text><text x="${x}" y="${base + 16}">${band * 10}</text>`;
  });
  const spoken = bands.flatMap((count, band) => (count > 0 ? `${count} from ${band * 10}%` : [])).join(", ");
  return `<svg class="histogram" viewBox="0 0 ${bands.length * pitch} ${base + 20}" role="img" aria-label="${spoken}">${columns.join("")}</svg>`;
}

function table(grades: readonly Grade[]): string {
  const headings = [...grades[0].tasks, { name: "Total", outOf: grades[0].outOf }].map(
    ({ name, outOf }) => `<th scope="col">${escapeMarkup(name)}<br>of ${outOf}</th>`,
  );
  const rows = grades.map((grade, index) => {
    const name = escapeMarkup(grade.student);
    const tasks =
      whyUnrun(grade) === undefined
        ? grade.tasks.map((task) => `<td>${badge(task)}</td>`).join("")
        : `<td colspan="${grade.tasks.length}" class="quiet">${grade.notGraded === undefined ? "could not be run" : "not graded"}</td>`;
    return `<tr><th scope="row">${hasRemarks(grade) ? `<a href="#s${index}">${name}</a>` : name}</th>${tasks}<td>${badge(grade)}</td></tr>`;
  });
  return `<div class="panel scroll" tabindex="0" role="region" aria-label="Points by student"><table>
<thead><tr><th scope="col">Student</th>${headings.join("")}</tr></thead>
<tbody>
${rows.join("\n")}
</tbody></table></div>`;
}

function badge({ points, outOf, notGraded }: Score & Pick<Grade, "notGraded">, text = `${points}`): string {
  if (notGraded !== undefined) return `<span class="score quiet">no mark</span>`;
  return `<span class="score ${points === outOf ? "full" : points > 0 ? "part" : "none"}">${text}</span>`;
}

function heading(tag: "h2" | "h3", name: string, score: Score): string {
  return `<div class="heading"><${tag}>${escapeMarkup(name)}</${tag}>${badge(score, `${score.points} of ${score.outOf}`)}</div>`;
}

function student(grade: Grade, index: number): string {
  const { id, file, note, tasks } = grade;
  const error = whyUnrun(grade);
  const body =
    error === undefined
      ? tasks.map((each) => task(each, failuresIn(grade, each))).join("")
      : `<div class="task"><pre tabindex="0">${escapeMarkup(error)}</pre></div>`;
  const facts = `<p class="quiet">${escapeMarkup([id, file, note].filter(Boolean).join(" · "))}</p>`;
  return `<section class="panel student" id="s${index}">${heading("h2", grade.student, grade)}${facts}\n${body}${findings(grade)}</section>\n`;
}

/** The same mistake is found in many scenarios, and is listed once. */
function findings({ scenarios }: Grade): string {
  const items = [...new Set(scenarios.flatMap((each) => each.findings ?? []))].map((each) => `<li>${prose(each)}</li>`);
  return items.length > 0 ? `<div class="task"><h3>What the checks found</h3><ul>${items.join("")}</ul></div>` : "";
}

function prose(text: string): string {
  return escapeMarkup(text).replace(/`([^`]+)`/g, "<code>$1</code>");
}

function task(score: GradedTask, failures: readonly GradedScenario[]): string {
  if (failures.length === 0) return "";
  const png = failures[0].screenshot;
  const picture = png
    ? `<img alt="The screen at the first failure" src="data:image/png;base64,${escapeMarkup(png)}">`
    : "";
  const list = failures.map(failure).join("\n");
  return `<div class="task">${heading("h3", score.name, score)}<div class="evidence"><div>${list}</div>${picture}</div></div>\n`;
}

/** A task's later failures mostly repeat its first, so they start folded. */
function failure({ name, outOf, explanation = "" }: GradedScenario, index: number): string {
  const [message, ...evidence] = explanation.split("\n").map((line) => line.replace(/^ {2}/, ""));
  const block = evidence.length > 0 ? `<pre tabindex="0">${escapeMarkup(evidence.join("\n"))}</pre>` : "";
  const summary = `<summary>${escapeMarkup(name)} <span class="lost">−${outOf}</span></summary>`;
  return `<details${index === 0 ? " open" : ""}>${summary}<p>${prose(message)}</p>${block}</details>`;
}
