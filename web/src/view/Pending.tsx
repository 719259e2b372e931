import type { ComponentChildren } from "preact";
import type { Job } from "../useJob";
import { duration, sentence } from "../words";

interface Props {
  job: Job<unknown>;
  what: string;
  /** Any other buttons. */
  children?: ComponentChildren;
}

/** What a job shows until it is done: its progress, its question, or why it failed. */
export function Pending({ job, what, children }: Props) {
  const action = "stop" in job ? job.stop : "start" in job && job.start;
  const verb = job.is === "running" ? "Stop" : "Start";
  return (
    <div class={`pending ${job.is}`}>
      <span role="status">{news(job, what)}</span>
      {job.is === "running" && (
        <progress value={job.progress ?? 0} aria-label={`Progress of the ${what}`} />
      )}
      {action && (
        <button onClick={action} aria-label={`${verb} the ${what}`}>
          {verb}
        </button>
      )}
      {children}
    </div>
  );
}

function news(job: Job<unknown>, what: string): string {
  if (job.is === "asking") return `The ${what} would take about ${duration(job.seconds)}.`;
  if (job.is === "stopped") return `The ${what} was stopped.`;
  return job.is === "failed" ? sentence(job.message) : "";
}
