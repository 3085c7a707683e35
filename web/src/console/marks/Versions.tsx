// Versions of a card: two that clash, side by side, and all that it has had.
import type { ComponentChildren, JSX } from "preact";
import type { Card } from "../../event/protocol";
import type { EventState } from "../log";
import { moment } from "../words";
import { factsOf, senderOf } from "./cards";

interface ClashProps {
  event: EventState;
  message: string;
  /** Null where it is removed. */
  theirs: Card | null;
  mine: Card | null;
  children: ComponentChildren;
}

export function Clash({ event, message, theirs, mine, children }: ClashProps): JSX.Element {
  const sides = [theirs, mine].map((card) => card && factsOf(event, card));
  return (
    <div class="stack advice clash" role="alert" tabIndex={-1}>
      <p>
        <b>{message}</b> Yours has not been saved.
      </p>
      <table>
        <thead>
          <tr>
            <td />
            <th scope="col">There now</th>
            <th scope="col">Yours</th>
          </tr>
        </thead>
        <tbody>
          {(sides[0] ?? sides[1])?.map(([label], at) => {
            const values = sides.map((facts) => facts?.[at]?.[1] ?? "Removed");
            return (
              <tr key={at}>
                <th scope="row">{label}</th>
                {values.map((value, side) => (
                  <td key={side} dir="auto">
                    {values[0] === values[1] ? value : <b>{value || "Blank"}</b>}
                  </td>
                ))}
              </tr>
            );
          })}
        </tbody>
      </table>
      <div class="row">{children}</div>
    </div>
  );
}

function differences(event: EventState, before: Card | null | undefined, card: Card | null): string {
  if (!card) return "Removed";
  const old = before && factsOf(event, before);
  const parts = factsOf(event, card).flatMap(([label, value], at) => {
    const was = old?.[at]?.[1];
    if (value === (was ?? "")) return [];
    return was === undefined ? `${label} ${value}` : `${label} ${was || "blank"} → ${value || "blank"}`;
  });
  return parts.join(" · ") || "Sent again, with the same marks";
}

export function CardHistory({ event, id }: { event: EventState; id: string }): JSX.Element {
  const versions = event.steps.flatMap((step) =>
    step.changes.flatMap((change) => (change.kind === "card" && change.id === id ? { step, card: change.value } : [])),
  );
  const items = versions.map(({ step, card }, at) => (
    <li key={step.id}>
      <span class="remark">
        <bdi>{senderOf(event, step.author)}</bdi>, {moment(step.time)}
        {step.undoes && ", undoing a change"}
      </span>
      <div>{differences(event, versions[at - 1]?.card, card)}</div>
    </li>
  ));
  return (
    <div class="stack apart">
      <h3>History</h3>
      <ol class="card-history" reversed>
        {items.reverse()}
      </ol>
    </div>
  );
}
