import "./theme.css";
import { render } from "preact";
import { loadBench } from "./bench/bench.ts";
import { App } from "./shell/app.tsx";

await loadBench();
render(<App />, document.getElementById("app") as HTMLElement);
