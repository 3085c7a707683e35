// Files may be dropped anywhere on the page, and cells pasted anywhere but in a field.
import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { takeFiles, takePasted } from "../work/intake";

/** A spreadsheet puts a picture of the cells on the clipboard too, so the text comes first. */
function onPaste(event: ClipboardEvent): void {
  if ((event.target as Element).closest("input, textarea, [contenteditable], dialog")) return;
  const text = event.clipboardData?.getData("text/plain") ?? "";
  const files = [...(event.clipboardData?.files ?? [])];
  if (text.trim().includes("\n")) void takePasted(text);
  else if (files.length > 0) void takeFiles(files);
}

export function DropTarget(): JSX.Element | null {
  const [isOver, setOver] = useState(false);
  useLayoutEffect(() => {
    const onDrag = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      setOver(event.type === "dragover" || (event.type === "dragleave" && event.relatedTarget !== null));
      if (event.type === "drop") void takeFiles([...event.dataTransfer.files]);
    };
    const ending = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const)
      addEventListener(type, onDrag, { capture: true, signal: ending.signal });
    document.addEventListener("paste", onPaste, { signal: ending.signal });
    return () => ending.abort();
  }, []);
  return isOver ? (
    <div class="drop-target" aria-hidden="true">
      Drop it here
    </div>
  ) : null;
}
