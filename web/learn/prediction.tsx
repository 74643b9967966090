import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { AnswerValue } from "../../harness/lessons/blocks.ts";
import type { Prediction } from "../../harness/lessons/lesson.ts";
import { Button } from "../ui/button.tsx";
import { Markdown } from "./markdown.tsx";
import type { Progress } from "./progress.ts";

export function PredictionCard({ prediction, progress }: { prediction: Prediction; progress: Progress }): JSX.Element {
  const { question, choices, answer, why } = prediction;
  const [chosen, setChosen] = useState(() => progress.choiceIn(prediction));
  const choose = (value: AnswerValue): void => {
    progress.choose(prediction, value);
    setChosen(value);
  };
  return (
    <fieldset class="prediction panel rows">
      <legend>Predict</legend>
      <p>
        <Markdown text={question} inline />
      </p>
      <div class="choices buttons">
        {choices.map(({ say, value }) => (
          <Button key={value} label={say} aria-pressed={value === chosen} onClick={() => choose(value)} />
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
