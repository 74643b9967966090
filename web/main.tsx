import "./theme.css";
import { render } from "preact";
import { setBuilder } from "../harness/program/job.ts";
import { IN_BACKGROUND } from "./programs/background-load.ts";
import { startBench } from "./programs/start.ts";
import { App } from "./shell/app.tsx";
import { route } from "./shell/route.ts";
import { restoreTheme } from "./shell/theme.ts";
import { Notices } from "./ui/notices.tsx";

restoreTheme();
setBuilder(IN_BACKGROUND);

const root = document.getElementById("app") as HTMLElement;
// If a kept program is slow to assemble, the page says so.
render(<Notices />, root);
// A top-level await would never end, since the modules that it waits for import this one's bundle.
Promise.resolve(route.value.view === "embed" || startBench()).then(() => render(<App />, root));
