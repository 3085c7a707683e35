// Says when the assignments no longer fit the event, and offers to top them up.
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { counted, someOf } from "../../ui/words";
import type { EventState } from "../log";
import { AssignDialog } from "./AssignDialog";
import { needsOf } from "./needs";

export function Shortage({ event }: { event: EventState }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const { short, idle } = useMemo(() => needsOf(event), [event]);
  return (
    <>
      {short.length + idle.length > 0 && (
        <div class="list-bar">
          <p class="advice">
            {short.length > 0 && (
              <>
                <b>{counted(short.length, "entry is", "entries are")} short of judges:</b>{" "}
                <bdi>{someOf(short.map(({ label }) => label))}</bdi>.{" "}
              </>
            )}
            {idle.length > 0 && (
              <>
                <b>{counted(idle.length, "judge has", "judges have")} nothing to mark:</b>{" "}
                <bdi>{someOf(idle.map(({ value }) => value.name))}</bdi>.{" "}
              </>
            )}
            <button onClick={() => setOpen(true)}>Top up</button>
          </p>
        </div>
      )}
      {isOpen && <AssignDialog event={event} onClose={() => setOpen(false)} />}
    </>
  );
}
