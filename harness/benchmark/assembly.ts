import { inFreshProcess, type Library } from "./host.ts";
import { longSource, ROUTINES } from "./long-sources.ts";
import { figure, type Row, under } from "./row.ts";
import { median, timeOf } from "./timing.ts";

const LINES = 20_000;
const RUNS = 5;
/** "About ten times" leaves room for the garbage collector, but none for anything quadratic. */
const MOST_FOR_TEN_TIMES = 12;

export async function assembly({ assemble }: Library): Promise<Row[]> {
  const rows: Row[] = [];
  for (const machine of Object.keys(ROUTINES)) {
    const timeCold = (lines: number): Promise<number> => inFreshProcess("assemble-once", [machine, String(lines)]);
    const times: number[] = [];
    while (times.length < RUNS) times.push(await timeCold(LINES));
    const cold = median(times);
    const long = await timeCold(10 * LINES);

    const source = longSource(machine, LINES);
    const warm = Math.min(...times.map(() => timeOf(() => assemble({ machine, source }))));
    rows.push(under(`Assemble ${figure(LINES)} lines, ${machine}`, cold, 300, "ms", `${figure(warm)} ms once warm`), {
      name: `Assemble ${figure(10 * LINES)} lines, ${machine}`,
      result: `${figure(long)} ms`,
      detail: `${figure(long / cold)} × as long`,
      target: `under ${MOST_FOR_TEN_TIMES} ×`,
      met: long / cold < MOST_FOR_TEN_TIMES,
    });
  }
  return rows;
}
