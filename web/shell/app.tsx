import "./shell.css";
import type { JSX } from "preact";
import { useErrorBoundary } from "preact/hooks";
import { messageOf } from "../../harness/errors.ts";
import logo from "../icon.svg";
import { openFiles } from "../programs/given-files.ts";
import { IconButton } from "../ui/button.tsx";
import { chooseFiles, dropTarget, toViewOr } from "../ui/files.ts";
import { Icon } from "../ui/icon.tsx";
import { Notices } from "../ui/notices.tsx";
import { useWork } from "../ui/use-work.ts";
import { ProgramsButton } from "./programs-button.tsx";
import { linkTo, route } from "./route.ts";
import { toggleTheme } from "./theme.ts";
import { VIEWS, type View } from "./views.ts";

const open = toViewOr(async (files) => {
  if (await openFiles(files)) location.hash = linkTo("play");
});

export function App(): JSX.Element {
  const view = VIEWS.find(({ name }) => name === route.value.view) ?? VIEWS[0];
  if (!view.title) return <LazyView key={view.name} view={view} />;
  return (
    <div class="shell" {...dropTarget(open)}>
      <header class="top">
        <h1>
          <img src={logo} alt="" width="22" height="22" />
          <span>Retrobench</span>
        </h1>
        <nav aria-label="Views">
          {VIEWS.filter(({ title, isUnlisted }) => title && !isUnlisted).map(({ name, title }) => (
            <a key={name} href={linkTo(name)} aria-current={name === view.name ? "page" : undefined}>
              {title}
            </a>
          ))}
        </nav>
        <button
          type="button"
          class="open"
          aria-label="Open"
          title="Open a program, a tape or a spec"
          onClick={() => chooseFiles(open)}
        >
          <Icon shape="open" />
          <span>Open</span>
        </button>
        <ProgramsButton />
        <IconButton shape="theme" label="Switch between dark and light" onClick={toggleTheme} />
      </header>
      <main>
        <LazyView key={view.name} view={view} />
      </main>
      <Notices />
    </div>
  );
}

function LazyView({ view }: { view: View }): JSX.Element | null {
  const { value: Content, error: loadError } = useWork(view.load, view);
  const [crash] = useErrorBoundary();
  const error = crash ? messageOf(crash) : loadError;
  if (error !== undefined) return <p class="problem">This view has stopped: {error}. Reloading the page may help.</p>;
  return Content ? <Content /> : null;
}
