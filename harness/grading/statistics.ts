import { type Grade, percentOf } from "./grade.ts";

export interface ClassStatistics {
  medianPercent: number;
  fullMarks: number;
  notGraded: number;
  /** Submissions of which nothing could be run. */
  unrun: number;
  /** How many scored 0-9%, 10-19% and so on. The eleventh is 100%. */
  bands: number[];
  tasks: { name: string; outOf: number; mean: number }[];
  /** Scenarios that programs which ran have failed, most failed first. */
  missed: { task: string; name: string; students: number }[];
}

/** For at least one grade, all by one spec. Those who were not graded count in nothing else. */
export function statisticsOf(all: readonly Grade[]): ClassStatistics {
  const grades = all.filter(({ notGraded }) => notGraded === undefined);
  const percents = grades.map(percentOf).sort((a, b) => a - b);
  const ran = grades.filter(({ error }) => error === undefined);
  const tenths = (value: number): number => Math.round(value * 10) / 10 || 0;
  return {
    medianPercent: tenths((percents[(percents.length - 1) >> 1] + percents[percents.length >> 1]) / 2),
    notGraded: all.length - grades.length,
    fullMarks: grades.filter(({ points, outOf }) => points === outOf).length,
    unrun: grades.length - ran.length,
    bands: Array.from({ length: 11 }, (_, band) => percents.filter((each) => Math.floor(each / 10) === band).length),
    tasks: all[0].tasks.map(({ name, outOf }, index) => ({
      name,
      outOf,
      mean: tenths(grades.reduce((sum, { tasks }) => sum + tasks[index].points, 0) / grades.length),
    })),
    missed: all[0].scenarios
      .map(({ task, name }, index) => ({
        task,
        name,
        students: ran.filter(({ scenarios }) => !scenarios[index].passed).length,
      }))
      .filter(({ students }) => students > 0)
      .sort((a, b) => b.students - a.students),
  };
}

export function summaryOf(grades: readonly Grade[]): string {
  const { medianPercent, fullMarks, unrun, notGraded } = statisticsOf(grades);
  const others = `${unrun > 0 ? `, ${unrun} could not be run` : ""}${notGraded > 0 ? `; ${notGraded} not graded` : ""}`;
  return `${grades.length - notGraded} graded: median ${medianPercent}%, ${fullMarks} with full marks${others}`;
}
