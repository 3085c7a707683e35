import type { ComponentChildren, JSX } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import "./dialog.css";

/** Opens the element as a modal. Closing it before it goes gives the focus back to what had it. */
export function useModal(): { current: HTMLDialogElement | null } {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    return () => dialog?.close();
  }, []);
  return element;
}

interface Props {
  title: string;
  isWide?: boolean;
  onClose: () => void;
  children: ComponentChildren;
}

export function Dialog({ title, isWide, onClose, children }: Props): JSX.Element {
  const id = useId();
  return (
    <dialog
      ref={useModal()}
      class={isWide ? "dialog wide" : "dialog"}
      aria-labelledby={id}
      onClose={(event) => event.currentTarget.isConnected && onClose()}
    >
      <div class="heading">
        <h2 id={id} dir="auto">
          {title}
        </h2>
        <button class="quiet" onClick={onClose}>
          Close
        </button>
      </div>
      {children}
    </dialog>
  );
}
