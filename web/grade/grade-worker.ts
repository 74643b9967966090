/** The other end of a thread in grading.ts. */
import { gradingAnswerer } from "../../harness/grading/marker.ts";
import { answerWith } from "../machine/threads.ts";

answerWith(gradingAnswerer());
