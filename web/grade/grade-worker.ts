/** The other end of a thread in grading.ts. */
import { messageOf } from "../../harness/errors.ts";
import { answerGrading, type GradingRequest } from "../../harness/grading/marker.ts";

addEventListener("message", ({ data }: MessageEvent<GradingRequest>) =>
  answerGrading(data).then(
    (answer) => postMessage({ answer }),
    (error) => postMessage({ failure: messageOf(error) }),
  ),
);
