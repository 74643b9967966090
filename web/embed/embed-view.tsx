import "./embed.css";
import type { JSX } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { explainFault } from "../../harness/emulator/fault-report.ts";
import { onTick } from "../machine/clock.ts";
import { ConsolePanel } from "../machine/console-panel.tsx";
import { KeyPad } from "../machine/key-pad.tsx";
import { captureKeyboard } from "../machine/keyboard.ts";
import type { Player } from "../machine/player.ts";
import { Screen } from "../machine/screen.tsx";
import { route } from "../shell/route.ts";
import { Icon, IconButton } from "../ui/icon.tsx";
import { Notices } from "../ui/notices.tsx";
import { Exhibit } from "./exhibit.ts";

/** One machine, for an iframe in somebody else's page. */
export function EmbedView(): JSX.Element {
  const { params } = route.value;
  const exhibit = useMemo(() => new Exhibit(params), [params]);
  const root = useRef<HTMLElement>(null);
  useEffect(() => {
    const theme = params.get("theme");
    if (theme) document.documentElement.dataset.theme = theme;
    // A game should not be over before the reader has scrolled down to it.
    let visible = false;
    const watcher = new IntersectionObserver((seen) => {
      visible = seen[seen.length - 1].isIntersecting;
    });
    watcher.observe(root.current as HTMLElement);
    const stops = [
      onTick((elapsedMs, deadline) => visible && exhibit.advance(elapsedMs, deadline)),
      captureKeyboard((pcKey) => exhibit.targetsFor(pcKey)),
    ];
    return () => {
      for (const stop of stops) stop();
      watcher.disconnect();
      exhibit.close();
    };
  }, [exhibit]);

  const { paused, muted, title } = exhibit;
  const [player, error] = [exhibit.player.value, exhibit.error.value];
  const printing = player && (player.printed.value > 0 || player.status.value === "input");
  return (
    <main class="embed" ref={root}>
      <div class="embed-well">
        {error !== undefined && (
          <pre class="problem" role="alert">
            {error}
          </pre>
        )}
        {player && (
          // biome-ignore lint/a11y/noNoninteractiveTabindex: the focus is how a keyboard user reaches the game
          <div class="embed-glass" role="application" aria-label={`Screen of ${title}`} tabIndex={0}>
            <Screen display={player.emulator.machine.display} />
          </div>
        )}
        {player && <Banner exhibit={exhibit} player={player} />}
      </div>
      {printing && (
        <div class="embed-console">
          <ConsolePanel
            text={player.emulator.console}
            waiting={player.status.value === "input" && document.hasFocus()}
            onInput={(text) => exhibit.input(text)}
          />
        </div>
      )}
      {player && player.controls.length > 0 && (
        <KeyPad controls={player.controls} targetsFor={(pcKey) => exhibit.targetsFor(pcKey)} />
      )}
      <div class="embed-bar">
        <IconButton
          shape={paused.value ? "play" : "pause"}
          label={paused.value ? "Resume" : "Pause"}
          disabled={!player}
          onClick={() => (paused.value = !paused.value)}
        />
        <IconButton shape="reset" label="Start again" disabled={!player} onClick={() => exhibit.start()} />
        <IconButton
          shape={muted.value ? "mute" : "sound"}
          label={muted.value ? "Turn sound on" : "Turn sound off"}
          onClick={() => (muted.value = !muted.value)}
        />
        <h1>{title}</h1>
        <a href={exhibit.viewerLink} target="_blank" rel="noopener">
          Open in Retrobench
        </a>
      </div>
      <Notices />
    </main>
  );
}

function Banner({ exhibit, player }: { exhibit: Exhibit; player: Player }): JSX.Element | null {
  const [progress, status] = [exhibit.progress.value, player.status.value];
  if (progress !== undefined) return <progress class="embed-banner" aria-label="Replaying" value={progress} />;
  if (status === "faulted")
    return (
      <pre class="embed-banner problem" role="alert">
        {explainFault(player.emulator)}
      </pre>
    );
  const ended = status === "exited" || status === "halted";
  if (!ended && !exhibit.paused.value) return null;
  return (
    <button type="button" class="embed-banner" onClick={() => (ended ? exhibit.start() : exhibit.resume())}>
      <Icon shape={ended ? "reset" : "play"} />
      {ended ? "Run again" : "Play"}
    </button>
  );
}
