import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Task } from "../engine/task";
import "./progress.css";

/** Work that ends sooner is not worth a bar. */
const PATIENCE_MILLISECONDS = 250;

/** Shows while the task is busy. */
export function Progress<T>({ task, label }: { task: Task<T>; label: string }): JSX.Element | null {
  const { isBusy, progress } = task.state.value;
  const [isSlow, setSlow] = useState(false);
  useEffect(() => {
    setSlow(false);
    const timer = isBusy ? setTimeout(() => setSlow(true), PATIENCE_MILLISECONDS) : undefined;
    return () => clearTimeout(timer);
  }, [isBusy]);
  if (!isBusy || !isSlow) return null;
  return (
    <div class="progress">
      <span role="status">{label}…</span>
      {progress === undefined ? (
        <progress key="unknown" aria-label={label} />
      ) : (
        <progress aria-label={label} value={progress} />
      )}
      <button onClick={() => task.cancel()}>Cancel</button>
    </div>
  );
}
