import type { ComponentChildren, JSX } from "preact";
import { useRef } from "preact/hooks";

interface Props {
  isPrimary?: boolean;
  onFiles: (files: File[]) => void;
  children: ComponentChildren;
}

export function FileButton({ isPrimary, onFiles, children }: Props): JSX.Element {
  const chooser = useRef<HTMLInputElement>(null);
  const take = (input: HTMLInputElement): void => {
    const files = [...(input.files ?? [])];
    input.value = ""; // Or choosing the same file again, once it has been corrected, would be no change.
    if (files.length > 0) onFiles(files);
  };
  return (
    <>
      <button class={isPrimary ? "primary" : ""} onClick={() => chooser.current?.click()}>
        {children}
      </button>
      <input ref={chooser} type="file" multiple hidden onChange={(event) => take(event.currentTarget)} />
    </>
  );
}
