// What kind of contest it is. Another kind takes a new proposal from the library.
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { ContestKind } from "../engine/protocol";
import { Select } from "./controls";

const KINDS: Record<ContestKind, { label: string; needs: string }> = {
  panel: { label: "Judges give marks", needs: "a column of entries and a column of marks" },
  league: { label: "A league of matches", needs: "a column for each side, and the result" },
  race: { label: "A race against the clock", needs: "a column of entries and a column of times" },
  ballot: { label: "A vote", needs: "a row for each voter, with their choices" },
  totals: { label: "Points that add up", needs: "a column of entries and a column of points" },
  formula: { label: "A formula of my own", needs: "a column of entries and a column of numbers" },
};

export function Kind(props: {
  kind: ContestKind;
  /** No column counts yet. */
  isUnscored: boolean;
  propose: (kind: ContestKind) => Promise<string>;
  /** Gives false, and changes nothing, where the sheet does not fit the kind. */
  adopt: (kind: ContestKind, proposal: string, former: string) => boolean;
}): JSX.Element {
  // A kind that the sheet does not fit stays chosen while the control has the focus, so that arrow keys can pass it.
  const [tried, setTried] = useState<ContestKind>();
  const [fault, setFault] = useState("");
  const wanted = useRef(props.kind);

  const choose = async (kind: ContestKind) => {
    wanted.current = kind;
    setTried(kind);
    setFault("");
    const proposal = await props.propose(kind).catch(() => undefined);
    const former = await props.propose(props.kind).catch(() => "");
    if (wanted.current !== kind) return;
    if (proposal === undefined) return setFault("The sheet could not be read just now, so nothing has changed.");
    if (!props.adopt(kind, proposal, former)) {
      return setFault(
        `“${KINDS[kind].label}” needs ${KINDS[kind].needs}. podium found none, so nothing has changed.${props.isUnscored ? " Tick the columns that count first." : ""}`,
      );
    }
    setTried(undefined);
  };

  return (
    <div onFocusOut={() => setTried(undefined)}>
      <Select
        label="What kind of contest is it?"
        value={tried ?? props.kind}
        choices={Object.entries(KINDS).map(([value, { label }]) => ({ value: value as ContestKind, label }))}
        onChange={(kind) => void choose(kind)}
      />
      <p class="hint question-fault" role="status">
        {fault}
      </p>
    </div>
  );
}
