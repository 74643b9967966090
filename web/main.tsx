import "./theme.css";
import { render } from "preact";
import { setBuilder } from "../harness/program/job.ts";
import { IN_BACKGROUND } from "./programs/background-load.ts";
import { startBench } from "./programs/start.ts";
import { App } from "./shell/app.tsx";
import { linkTo, route } from "./shell/route.ts";
import { restoreTheme } from "./shell/theme.ts";
import { Notices } from "./ui/notices.tsx";

restoreTheme();
setBuilder(IN_BACKGROUND);
// Version 0.1 kept an opened link only in the tab's history.
if (history.state?.shared) location.replace(linkTo("open", { run: history.state.shared.run }));

const root = document.getElementById("app") as HTMLElement;
// If a kept program is slow to assemble, the page says so.
render(<Notices />, root);
// A top-level await would never end, since the modules that it waits for import this one's bundle.
Promise.resolve(route.value.view === "embed" || startBench()).then(() => render(<App />, root));
