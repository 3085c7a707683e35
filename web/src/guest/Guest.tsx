// Finds out whose link this is, and shows their page.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { sendJson } from "../engine/http";
import type { LinkRole } from "../event/protocol";
import { PublicBoard } from "./board/PublicBoard";
import { type Contact, poll } from "./contact";
import { Feedback } from "./Feedback";
import "./guest.css";
import { JudgePage } from "./judge/JudgePage";
import { judgeOfLink } from "./judge/session";
import { Message, NoPage } from "./Message";

export function Guest({ linkKey }: { linkKey?: string }): JSX.Element {
  // A judge who has been here needs no answer from the server to go on marking.
  const [role, setRole] = useState<LinkRole["role"] | undefined>(linkKey && judgeOfLink(linkKey) ? "judge" : undefined);
  const [contact, setContact] = useState<Contact>("good");
  useEffect(() => {
    if (!linkKey || role) return;
    void poll(async () => (setRole((await sendJson<LinkRole>(linkKey, "GET", "link")).role), false), 0, setContact);
  }, []);

  if (!linkKey || !role) return <NoPage contact={linkKey ? contact : "ended"} />;
  if (role === "judge") return <JudgePage linkKey={linkKey} />;
  if (role === "board") return <PublicBoard linkKey={linkKey} />;
  if (role === "entrant") return <Feedback linkKey={linkKey} />;
  return (
    <Message title="This is the organiser’s link">
      <p>
        Keep it to yourself. <a href={`./#key=${linkKey}`}>Open the organiser’s page</a>
      </p>
    </Message>
  );
}
