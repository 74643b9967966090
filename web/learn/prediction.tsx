import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { AnswerValue } from "../../harness/lessons/blocks.ts";
import type { Prediction } from "../../harness/lessons/lesson.ts";
import { Markdown } from "./markdown.tsx";

export function PredictionCard({
  prediction: { question, choices, answer, why },
}: {
  prediction: Prediction;
}): JSX.Element {
  const [chosen, choose] = useState<AnswerValue>();
  return (
    <fieldset class="prediction">
      <legend>Predict</legend>
      <p>
        <Markdown text={question} inline />
      </p>
      <div class="choices">
        {choices.map(({ say, value }) => (
          <button key={value} type="button" aria-pressed={value === chosen} onClick={() => choose(value)}>
            {say}
          </button>
        ))}
      </div>
      <p role="status">
        {chosen === answer ? (
          <>
            <strong class="good">Right.</strong> <Markdown text={why} inline />
          </>
        ) : (
          chosen !== undefined && (
            <>
              <strong class="bad">Not that one.</strong> Try it on the machine, and choose again.
            </>
          )
        )}
      </p>
    </fieldset>
  );
}
