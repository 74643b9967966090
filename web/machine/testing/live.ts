import { singleFileJob } from "../../../harness/program/job.ts";
import { LiveMachine } from "../live-machine.ts";

/** A live machine with no page. What it would say is in `notices`, and what it would play in `played`. */
export function bareMachine() {
  const [notices, played] = [[], []];
  const live = new LiveMachine({
    notify: (message) => notices.push(message),
    newSound: () => ({ event() {}, play: (_from, _to, ms, audible) => audible && played.push(ms) }),
  });
  return Object.assign(live, { notices, played });
}

export const mips = (source) => singleFileJob("mips", "a.s", source);

export async function started(source, settings = { history: true }) {
  const live = bareMachine();
  await live.start(mips(source), settings);
  return live;
}

/** Lets real time pass, in ticks of 10 ms, on a host that is never too slow. */
export function pass(live, ms) {
  for (let passed = 0; passed < ms; passed += 10) live.tick(10, performance.now() + 1000);
}

/** Until the command under way is over. */
export function settle(live) {
  for (let tick = 0; live.running || live.searching; tick++) {
    if (tick > 100) throw new Error("the machine does not come to rest");
    pass(live, 10);
  }
}
