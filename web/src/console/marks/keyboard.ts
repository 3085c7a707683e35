// Typing a pile of cards without the mouse.

function controlsOf(form: HTMLElement): HTMLInputElement[] {
  return [...form.querySelectorAll<HTMLInputElement>(":is(.subject, .card-form) :is(input, select)")];
}

/** What is there is selected, so that typing replaces it. */
export function focusOn(control?: HTMLElement | null): void {
  control?.focus();
  if (control instanceof HTMLInputElement) control.select();
}

/**
 * Enter goes on to the next blank, passing over remarks, and from the last it submits. In a remark, Shift and Enter begin
 * a new line.
 */
export function onEnter(key: KeyboardEvent, form: HTMLFormElement): void {
  const { target } = key;
  if (key.key !== "Enter" || key.shiftKey || key.isComposing || !(target instanceof Element)) return;
  if (!target.matches("input, select, textarea")) return;
  key.preventDefault();
  if (key.repeat) return;
  const controls = controlsOf(form);
  const isBlank = ({ type, name, value }: HTMLInputElement): boolean =>
    type === "radio"
      ? name !== target.getAttribute("name") && !controls.some((other) => other.name === name && other.checked)
      : value === "";
  const next = controls.find(
    (control) => target.compareDocumentPosition(control) & Node.DOCUMENT_POSITION_FOLLOWING && isBlank(control),
  );
  if (next) focusOn(next);
  else form.requestSubmit();
}
