import { escapeMarkup } from "../markup.ts";
import type { Score } from "../scenario/results.ts";
import { type Grade, type GradedScenario, percentOf } from "./grade.ts";

const STYLE = `
:root { color-scheme: light dark; --line: #8884; --soft: #8881; --good: light-dark(#17703c, #6fd69a); --bad: light-dark(#b3261e, #ff9d94); }
body { font: 15px/1.5 system-ui, sans-serif; max-width: 70rem; margin: 2rem auto; padding: 0 1rem; }
h1 { margin-bottom: 0; } h2 { margin: 0; font-size: 1.15rem; overflow-wrap: anywhere; } h3 { margin: 1rem 0 .25rem; font-size: 1rem; }
.scroll { overflow-x: auto; } table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums; }
th, td { padding: .3rem .6rem; border-bottom: 1px solid var(--line); text-align: right; }
th:first-child { text-align: left; overflow-wrap: anywhere; } tbody th { font-weight: 400; }
a { color: inherit; } .full { color: var(--good); } .short { color: var(--bad); font-weight: 600; }
section { margin: 1.5rem 0; padding: 1rem; border: 1px solid var(--line); border-radius: 10px; }
p { margin: .25rem 0 1rem; opacity: .8; } .failure { display: flex; flex-wrap: wrap; gap: 1rem; align-items: start; }
pre { flex: 1 1 30rem; margin: 0; padding: .75rem; overflow: auto; font-size: 13px; background: var(--soft); border-radius: 6px; }
img { image-rendering: pixelated; max-width: 100%; border-radius: 6px; }`;

/** One self-contained page: the class's table, then each student's failures. It has no script, and allows none. */
export function gradesHtml(title: string, grades: readonly Grade[]): string {
  const tasks = grades[0]?.tasks ?? [];
  const percents = grades.map(percentOf).sort((a, b) => a - b);
  const median = (percents[(percents.length - 1) >> 1] + percents[percents.length >> 1]) / 2;
  const cell = ({ points, outOf }: Score): string => `<td class="${points < outOf ? "short" : "full"}">${points}</td>`;
  const flawed = (grade: Grade): boolean => grade.scenarios.some(({ passed }) => !passed);
  const rows = grades.map((grade, index) => {
    const name = escapeMarkup(grade.student);
    return `<tr><th scope="row">${flawed(grade) ? `<a href="#s${index}">${name}</a>` : name}</th>${[...grade.tasks, grade].map(cell).join("")}</tr>`;
  });
  const headings = [...tasks, { name: "Total", outOf: grades[0]?.outOf }].map(
    ({ name, outOf }) => `<th scope="col">${escapeMarkup(name)} (${outOf})</th>`,
  );
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>${escapeMarkup(title)}: grades</title>
<style>${STYLE}</style>
<h1>${escapeMarkup(title)}</h1>
<p>${grades.length} submitted, ${percents.filter((each) => each === 100).length} with full marks, median ${Number(median.toFixed(1))}%</p>
<div class="scroll"><table><thead><tr><th scope="col">Student</th>${headings.join("")}</tr></thead>
<tbody>
${rows.join("\n")}
</tbody></table></div>
${grades.map((grade, index) => (flawed(grade) ? section(grade, index) : "")).join("")}</html>
`;
}

function section({ student, points, outOf, file, note, error, scenarios }: Grade, index: number): string {
  const facts = [`${points} of ${outOf} points`, file, note].filter(Boolean).join(" · ");
  const body =
    error === undefined
      ? scenarios
          .filter(({ passed }) => !passed)
          .map(failure)
          .join("\n")
      : `<pre>${escapeMarkup(error)}</pre>`;
  return `<section id="s${index}"><h2>${escapeMarkup(student)}</h2><p>${escapeMarkup(facts)}</p>\n${body}</section>\n`;
}

function failure({ task, name, outOf, explanation = "", screenshot }: GradedScenario): string {
  const png = screenshot && btoa(Array.from(screenshot, (byte) => String.fromCharCode(byte)).join(""));
  const picture = png ? `<img alt="The screen when it failed" src="data:image/png;base64,${png}">` : "";
  return `<h3>${escapeMarkup(`${task}: ${name}`)} <span class="short">−${outOf}</span></h3><div class="failure"><pre>${escapeMarkup(explanation)}</pre>${picture}</div>`;
}
