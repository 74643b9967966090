import "./embed.css";
import type { JSX } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { onTick } from "../machine/clock.ts";
import { giveKeysToScreen } from "../machine/focus.ts";
import { KeyPad, TouchKeys } from "../machine/key-pad.tsx";
import { captureKeyboard, type KeyTarget } from "../machine/keyboard.ts";
import { LiveMachine, PLAY } from "../machine/live-machine.ts";
import { GameButtons, LiveConsole, LiveScreen, LiveTape, StatusBanner } from "../machine/live-parts.tsx";
import { PAGE } from "../machine/page.ts";
import { newGameOf } from "../programs/entry.ts";
import { linkTo, route } from "../shell/route.ts";
import { useInSight } from "../ui/layout.ts";
import { Notices } from "../ui/notices.tsx";
import { Problem } from "../ui/problem.tsx";
import { useWork } from "../ui/use-work.ts";
import { embeddedRun } from "./embedded-run.ts";

/** One machine, for an iframe in somebody else's page. */
export function EmbedView(): JSX.Element {
  const { params } = route.value;
  const { value: run, error: unopened } = useWork(() => embeddedRun(params), params);
  const live = useMemo(() => new LiveMachine(PAGE), [run]);
  const title = run?.entry.title ?? "Retrobench";
  const root = useRef<HTMLElement>(null);
  // A game should not be over before the reader has scrolled down to it.
  const inSight = useInSight(root);
  /** The program had already ended where the link starts, so starting again is from power-on. */
  const spent = useRef(false);

  const start = async (again: boolean): Promise<void> => {
    if (!run) return;
    const past = again && spent.current ? undefined : run.past;
    const job = (again && newGameOf(run.entry)) || run.spec.job;
    if (!(await live.start(job, { controls: run.spec.controls, past }))) return;
    if (past) spent.current = live.ended;
    if (again || run.past.position === 0) live.run(PLAY);
  };
  const resume = (): unknown => live.running || live.run(PLAY);
  /** A key that the machine has sets it going. */
  const targetsFor = (pcKey: string): KeyTarget[] => {
    const targets = live.targetsFor(pcKey);
    if (targets.some(({ press }) => press)) resume();
    return targets;
  };
  const type = (text: string): void => {
    resume();
    live.type(text);
  };

  useEffect(() => {
    const theme = params.get("theme");
    if (theme) document.documentElement.dataset.theme = theme;
    start(false);
    const stops = [
      onTick((elapsedMs, deadline) => inSight.current && live.tick(elapsedMs, deadline, document.hasFocus())),
      captureKeyboard(targetsFor),
      giveKeysToScreen(() => root.current?.querySelector(".glass")),
    ];
    return () => {
      for (const stop of stops) stop();
      live.close();
    };
  }, [live]);

  const error = unopened ?? live.error.value;
  const [packed, progress] = [params.get("run"), live.progress.value];
  const link =
    packed === null ? linkTo("debug", { entry: params.get("entry") ?? "" }) : linkTo("open", { run: packed });
  return (
    <main class="embed" ref={root}>
      <div class="embed-well">
        <Problem message={error} />
        {live.hasRun && (
          <>
            <LiveScreen live={live} fills label={`Screen of ${title}`} />
            <StatusBanner live={live} onReset={() => start(true)} />
          </>
        )}
        {progress !== undefined && <progress aria-label="Replaying" value={progress} />}
      </div>
      {live.hasRun && <LiveConsole live={live} class="embed-console" leavesFocus onInput={type} />}
      {live.hasRun && <LiveTape live={live} />}
      {live.hasRun && <KeyPad controls={live.controls} targetsFor={targetsFor} />}
      {live.hasRun && live.controls.length === 0 && <TouchKeys live={live} targetsFor={targetsFor} />}
      <div class="embed-bar">
        <GameButtons live={live} onReset={() => start(true)} />
        <h1 class="clipped">{title}</h1>
        <a href={link} target="_blank" rel="noopener">
          Open in Retrobench
        </a>
      </div>
      <Notices />
    </main>
  );
}
