import { useEffect } from "preact/hooks";
import { redo, undo } from "../work/work";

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
