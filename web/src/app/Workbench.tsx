import type { JSX } from "preact";
import { Editor } from "../editor/Editor";
import { Handouts } from "../handouts/Handouts";
import { AuditStrip } from "../problems/AuditStrip";
import { Notices } from "../problems/Notices";
import { Sheet } from "../sheet/Sheet";
import { Standings } from "../standings/Standings";
import { TabPanel, Tabs } from "../ui/Tabs";
import { isForLackOfRows, ranking } from "../work/results";
import { QuestionsPane } from "./QuestionsPane";
import { isNarrow, mainView, narrowView, show, sideView, type View } from "./view";

const VIEWS: Record<View, { label: string; Content: () => JSX.Element }> = {
  questions: { label: "Questions", Content: QuestionsPane },
  rules: { label: "Rules", Content: Editor },
  standings: { label: "Standings", Content: Standings },
  sheet: { label: "Sheet", Content: Sheet },
  handouts: { label: "Hand out", Content: Handouts },
};

/** For a workbench whose files are live. */
interface Props {
  /** It stands in the place of the standings and the hand-outs, while there is nothing to rank. */
  empty?: JSX.Element;
  /** It stands above the hand-outs. */
  caution?: JSX.Element;
}

function Pane({
  label,
  views,
  chosen,
  isMain,
  empty,
  caution,
}: Props & {
  label: string;
  views: View[];
  chosen: View;
  isMain?: boolean;
}): JSX.Element {
  const { Content } = VIEWS[chosen];
  return (
    <section class={isMain ? "pane" : "pane side"} aria-label={label}>
      <Tabs label={label} tabs={views.map((id) => ({ id, label: VIEWS[id].label }))} chosen={chosen} onChoose={show} />
      {isMain && !(empty && isForLackOfRows(ranking.state.value.failure)) && <Notices />}
      <TabPanel id={chosen} key={chosen}>
        <h2 class="unseen">{VIEWS[chosen].label}</h2>
        {chosen === "handouts" && caution}
        {((chosen === "standings" || chosen === "handouts") && empty) || <Content />}
      </TabPanel>
      {isMain && !empty && <AuditStrip />}
    </section>
  );
}

export function Workbench(props: Props): JSX.Element {
  return (
    <div class="workbench">
      {isNarrow.value ? (
        <Pane
          label="The contest"
          views={["standings", "questions", "rules", "sheet", "handouts"]}
          chosen={narrowView.value}
          isMain
          {...props}
        />
      ) : (
        <>
          <Pane label="How it is decided" views={["questions", "rules"]} chosen={sideView.value} />
          <Pane
            label="The result"
            views={["standings", "sheet", "handouts"]}
            chosen={mainView.value}
            isMain
            {...props}
          />
        </>
      )}
    </div>
  );
}
