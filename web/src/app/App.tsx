import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { DropTarget } from "../intake/DropTarget";
import { UseDialog } from "../intake/UseDialog";
import { Welcome } from "../intake/Welcome";
import { isOvertaken, saveWork, storageFault } from "../work/storage";
import { redo, undo, work } from "../work/work";
import "./app.css";
import { TopBar } from "./TopBar";
import { Workbench } from "./Workbench";

/** Every field in the workbench writes the rules, so it is the work that is undone, and not the field. */
function undoByKey(event: KeyboardEvent): void {
  const key = event.key.toLowerCase();
  const isElsewhere = (event.target as Element).closest("dialog, [type=search]");
  if (!(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y") || isElsewhere) return;
  event.preventDefault();
  (key === "y" || event.shiftKey ? redo : undo)();
}

export function App(): JSX.Element {
  useEffect(() => {
    addEventListener("keydown", undoByKey);
    return () => removeEventListener("keydown", undoByKey);
  }, []);
  const hasSheet = work.value.sheets.length > 0;
  return (
    <div class={hasSheet ? "app working" : "app"}>
      <TopBar />
      <main>
        {storageFault.value && (
          <p class="banner" role="status">
            {storageFault.value}
          </p>
        )}
        {isOvertaken.value && (
          <p class="banner row" role="alert">
            podium is open in another tab too, and the browser keeps that one's work.
            <button onClick={() => location.reload()}>Open that work</button>
            <button onClick={() => saveWork(true)}>Keep this work instead</button>
          </p>
        )}
        {hasSheet ? <Workbench /> : <Welcome />}
      </main>
      <UseDialog />
      <DropTarget />
    </div>
  );
}
