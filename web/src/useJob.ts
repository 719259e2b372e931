import { useEffect, useState } from "preact/hooks";
import { EngineError } from "./engine/protocol";
import type { Work } from "./engine/work";

/** Work that should take longer than this many seconds asks first. */
const PATIENCE = 10;

export type Job<T> =
  | { is: "off" }
  | { is: "running"; progress?: number; stop: () => void }
  | { is: "asking"; seconds: number; start: () => void }
  | { is: "stopped"; start: () => void }
  | { is: "failed"; message: string; isOutOfReach: boolean }
  | { is: "done"; value: T };

export const valueOf = <T>(job: Job<T>) => (job.is === "done" ? job.value : undefined);

/**
 * Runs `work`, if there is any, anew whenever `question` changes.
 *
 * Each report is kept with the question that it answers, and is returned for no other. So a stale
 * answer is never shown, not even in the one render before the old work is cancelled.
 */
export function useJob<T>(question: unknown, work: Work<T> | false | undefined): Job<T> {
  const key = work ? JSON.stringify(question) : undefined;
  const [report, setReport] = useState<{ key?: string; job: Job<T> }>();

  useEffect(() => {
    let cancel: (() => void) | undefined;
    function start(work: Work<T>, isConfirmed: boolean) {
      const controller = new AbortController();
      const { signal } = controller;
      const show = (job: Job<T>) => {
        if (!signal.aborted) setReport({ key, job });
      };
      // Aborting also ends the other shards of a count that has failed.
      const end = (job: Job<T>) => {
        show(job);
        controller.abort();
      };
      const stop = () => end({ is: "stopped", start: () => start(work, true) });
      const onProgress = (progress?: number) => show({ is: "running", progress, stop });
      const confirm = async (seconds: number) => {
        if (isConfirmed || seconds <= PATIENCE) return;
        await new Promise<void>((resolve) => show({ is: "asking", seconds, start: resolve }));
        onProgress();
      };
      cancel = () => controller.abort();
      onProgress();
      work({ signal, onProgress }, confirm).then(
        (value) => end({ is: "done", value }),
        (error: unknown) => {
          const isOutOfReach = error instanceof EngineError && error.kind === "OutOfReach";
          end({ is: "failed", message: messageOf(error), isOutOfReach });
        },
      );
    }
    if (work) start(work, false);
    else setReport(undefined);
    return () => cancel?.();
  }, [key]);

  if (!work) return { is: "off" };
  return report && report.key === key ? report.job : { is: "running", stop: () => undefined };
}

export const messageOf = (error: unknown) =>
  error instanceof Error ? error.message : String(error);
