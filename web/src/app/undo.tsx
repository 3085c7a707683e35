import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { canRedo, canUndo, redo, undo } from "../work/work";

/** Every field in the workbench writes the rules, so it is the work that is undone, and not the field. */
function undoByKey(event: KeyboardEvent): void {
  const key = event.key.toLowerCase();
  const isElsewhere = (event.target as Element).closest("dialog, [type=search]");
  if (!(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y") || isElsewhere) return;
  event.preventDefault();
  (key === "y" || event.shiftKey ? redo : undo)();
}

export function useUndoKeys(): void {
  useEffect(() => {
    addEventListener("keydown", undoByKey);
    return () => removeEventListener("keydown", undoByKey);
  }, []);
}

export function UndoButtons(): JSX.Element {
  return (
    <>
      <button class="quiet" disabled={!canUndo.value} onClick={undo}>
        Undo
      </button>
      <button class="quiet" disabled={!canRedo.value} onClick={redo}>
        Redo
      </button>
    </>
  );
}
