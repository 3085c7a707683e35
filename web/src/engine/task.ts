// A piece of work for the engine, as a screen sees it: busy, failed or done. Starting it again ends the run before.
import { signal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { cancelUploads } from "./engine";
import { failureOf, refusalOf, type Watching } from "./host";
import type { Failure } from "./protocol";

export interface TaskState<T> {
  /** Of the latest run that succeeded, even while another is busy or has failed. */
  value?: T;
  failure?: Failure;
  isBusy: boolean;
  /** From 0 to 1; undefined where it is not known. */
  progress?: number;
}

export class Task<T> {
  readonly state = signal<TaskState<T>>({ isBusy: false });
  private controller?: AbortController;

  /** Settles when the run ends, whatever came of it. */
  async start(work: (watching: Watching) => Promise<T>): Promise<void> {
    this.controller?.abort();
    const controller = (this.controller = new AbortController());
    const update = (state: TaskState<T>): void => {
      if (this.controller === controller && !controller.signal.aborted) this.state.value = state;
    };
    const onProgress = (done: number, total: number): void => {
      if (this.state.peek().isBusy) update({ ...this.state.peek(), progress: done < total ? done / total : undefined });
    };
    update({ ...this.state.peek(), isBusy: true, progress: undefined });
    try {
      update({ value: await work({ signal: controller.signal, onProgress }), isBusy: false });
    } catch (error) {
      update({ value: this.state.peek().value, failure: failureOf(error), isBusy: false });
    }
  }

  /** For the user's Cancel button. */
  cancel(): void {
    this.controller?.abort();
    cancelUploads();
    const { failure } = refusalOf("cancelled", "you cancelled it", "Your work is kept.");
    this.state.value = { value: this.state.peek().value, failure, isBusy: false };
  }

  clear(): void {
    this.controller?.abort();
    this.state.value = { isBusy: false };
  }
}

/** A task that ends with its component. */
export function useTask<T>(): Task<T> {
  const task = useMemo(() => new Task<T>(), []);
  useEffect(() => () => task.clear(), [task]);
  return task;
}
