import type { JSX } from "preact";
import { DropTarget } from "../intake/DropTarget";
import { UseDialog } from "../intake/UseDialog";
import { Welcome } from "../intake/Welcome";
import { isOvertaken, saveWork, storageFault } from "../work/storage";
import { work } from "../work/work";
import "./app.css";
import { TopBar } from "./TopBar";
import { useUndoKeys } from "./undo";
import { Workbench } from "./Workbench";

export function App(): JSX.Element {
  useUndoKeys();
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
