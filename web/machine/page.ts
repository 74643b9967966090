import { notify } from "../ui/notices.tsx";
import type { Surroundings } from "./live-machine.ts";
import { Speaker } from "./speaker.ts";

/** The surroundings of a live machine in the viewer. */
export const PAGE: Surroundings = { newSound: () => new Speaker(), notify };
