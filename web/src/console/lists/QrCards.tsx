// Cards to cut out and hand round, each with one person's link.
import { type JSX, render } from "preact";
import { useEffect, useLayoutEffect } from "preact/hooks";
import qrcode from "qrcode-generator";
import { useTask } from "../../engine/task";
import { Dialog } from "../../ui/Dialog";
import { Progress } from "../../ui/Progress";
import { counted } from "../../ui/words";
import { linkOf } from "../links";
import { OriginChoice } from "./Link";
import "./qr-cards.css";
import { Refused } from "./saving";

const CARDS_ON_A_SHEET = 6;
const [DOT_PIXELS, QUIET_DOTS] = [2, 4];

interface Props {
  title: string;
  /** What the link is for. */
  invitation: string;
  holders: { id: string; name: string }[];
  onClose: () => void;
}

interface Drawn {
  name: string;
  link: string;
  picture: string;
}

function pictureOf(link: string): string {
  const code = qrcode(0, "M");
  code.addData(link);
  code.make();
  return code.createDataURL(DOT_PIXELS, DOT_PIXELS * QUIET_DOTS);
}

export function QrCards({ title, invitation, holders, onClose }: Props): JSX.Element {
  const drawing = useTask<Drawn[][]>();
  const { value, failure, isBusy } = drawing.state.value;
  const sheets = isBusy || failure ? undefined : value;
  const cards = holders.map(({ id, name }) => ({ name, link: linkOf(id) }));
  useEffect(() => {
    void drawing.start(async ({ signal, onProgress }) => {
      const drawn: Drawn[][] = [];
      for (let from = 0; from < cards.length && !signal?.aborted; from += CARDS_ON_A_SHEET) {
        drawn.push(
          cards.slice(from, from + CARDS_ON_A_SHEET).map((card) => ({ ...card, picture: pictureOf(card.link) })),
        );
        onProgress?.(from, cards.length);
        await new Promise((resolve) => setTimeout(resolve));
      }
      return drawn;
    });
  }, [JSON.stringify(cards)]);

  const card = ({ name, link, picture }: Drawn): JSX.Element => (
    <div key={link} class="qr-card">
      <p dir="auto">{title}</p>
      <b dir="auto">{name}</b>
      <img src={picture} alt="A QR code of the link" />
      <p>{invitation}</p>
      <code>{link}</code>
    </div>
  );

  // The sheets stand outside the app, so that all else can be left out of the print.
  useLayoutEffect(() => {
    const holder = document.body.appendChild(Object.assign(document.createElement("div"), { className: "qr-sheets" }));
    const pages = sheets?.map((sheet, at) => <div key={at}>{sheet.map(card)}</div>);
    render([<style key="page">{"@page { margin: 0 }"}</style>, pages], holder);
    return () => (render(null, holder), holder.remove());
  }, [sheets, title]);

  return (
    <Dialog title="Print QR cards" isWide onClose={onClose}>
      <div class="stack">
        <OriginChoice />
        <div class="row">
          <button class="primary" disabled={!sheets} onClick={() => print()}>
            Print {counted(cards.length, "card")}
          </button>
          <span class="remark">
            {counted(Math.ceil(cards.length / CARDS_ON_A_SHEET), "sheet")} of A4 or Letter. Try one with a phone before
            you hand them out.
          </span>
        </div>
        <Progress task={drawing} label="Drawing the cards" />
        <Refused failure={failure} />
        <div class="qr-preview">{sheets?.[0]?.map(card)}</div>
      </div>
    </Dialog>
  );
}
