import type { JSX } from "preact";
import type { FileReference } from "../engine/protocol";
import { Dialog } from "../ui/Dialog";
import { asked, dismissAsked, putAskedTo, type Use } from "../work/intake";
import { work } from "../work/work";

function Choice({
  use,
  replaced,
  label,
  hint,
}: {
  use: Use;
  replaced?: FileReference;
  label: string;
  hint: string;
}): JSX.Element {
  return (
    <button onClick={() => putAskedTo(use, replaced)}>
      {label} <span class="hint">{hint}</span>
    </button>
  );
}

export function UseDialog(): JSX.Element | null {
  const [first, ...rest] = asked.value;
  const { sheets } = work.value;
  if (!first) return null;
  return (
    <Dialog
      key={first.id}
      title={rest.length === 0 ? `What is ${first.name}?` : `What are these ${rest.length + 1} files?`}
      onClose={dismissAsked}
    >
      <div class="uses">
        {sheets.length === 1 && (
          <Choice
            use="replace"
            label="A corrected sheet"
            hint="It takes the place of the scores so far. The rules stay."
          />
        )}
        <Choice use="more" label="More scores" hint="Its rows count together with those so far." />
        {sheets.length > 1 &&
          rest.length === 0 &&
          sheets.map((sheet) => (
            <Choice
              key={sheet.id}
              use="replace"
              replaced={sheet}
              label={`A corrected ${sheet.name}`}
              hint="The other sheets stay."
            />
          ))}
        {sheets.length > 1 && (
          <Choice
            use="replace"
            label="All the scores"
            hint={`It takes the place of all ${sheets.length} sheets. The rules stay.`}
          />
        )}
        <Choice use="table" label="A list of the entries" hint="It has their names, categories or the like." />
        {rest.length === 0 && (
          <Choice
            use="since"
            label="Earlier standings"
            hint="podium wrote it last time. The table will show who has moved."
          />
        )}
        <Choice use="new" label="Another contest" hint="Start afresh, with rules proposed for it." />
      </div>
    </Dialog>
  );
}
