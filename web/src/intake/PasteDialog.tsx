import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Dialog } from "../ui/Dialog";
import { takePasted } from "../work/intake";

/** A phone can paste only into a field. */
export function PasteDialog({ onClose }: { onClose: () => void }): JSX.Element {
  const [text, setText] = useState("");
  const take = (): void => {
    onClose();
    void takePasted(text);
  };
  return (
    <Dialog title="Paste cells" onClose={onClose}>
      <label class="paste">
        Copy the cells in your spreadsheet, with their headings, and paste them here.
        <textarea
          autofocus
          rows={9}
          wrap="off"
          spellcheck={false}
          onInput={(event) => setText(event.currentTarget.value)}
        />
      </label>
      <button class="primary" disabled={text.trim() === ""} onClick={take}>
        Use these cells
      </button>
    </Dialog>
  );
}
