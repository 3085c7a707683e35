// Events that are ready to run. Their rules keep to the statements that the questions write, wherever those will do.
// The ranges of marks are in the form alone, so that widening one needs no change to the rules.
import { randomId } from "../engine/host";
import { type Field, ROSTER_NAME, type Setup, type Step } from "../event/protocol";
import { quoteText } from "../rules/quoting";

export interface Template {
  name: string;
  summary: string;
  setup: () => Omit<Setup, "title">;
  rules: string;
}

const PLAIN = { contestLabel: "", rounds: [], details: [] };

/** Such doubts are for sheets that people type. Here each name is picked from a list, and each mark has been checked. */
const TRUST = `
# Names come from the list of entries and marks from the form, so both mean what they say.
read    decimal "."
allow   similar-keys, mangled-key, totals-row, no-rows`;

const UNMARKED = `exclude if count() = 0 as "not yet marked"`;

function number(label: string, min: number, max: number, hint?: string): Field {
  return { id: randomId(), label, isRequired: true, hint, type: "number", min, max, step: 1 };
}

export const TEMPLATES: Template[] = [
  {
    name: "Hackathon",
    summary: "Judges mark idea, build and pitch. Harsh and kind judges are evened out, and each track has a prize.",
    setup: () => ({
      ...PLAIN,
      kind: "card",
      entryLabel: "Team",
      fields: [
        number("Idea", 1, 10, "Is it new, and worth doing?"),
        number("Build", 1, 10, "How much of it works?"),
        number("Pitch", 1, 10, "How well was it shown?"),
        { id: randomId(), label: "Remark", isRequired: false, hint: "The team may read this.", type: "text" },
      ],
      details: ["Track", "Table"].map((label) => ({ id: randomId(), label, isShown: true })),
    }),
    rules: `roster  entries = "${ROSTER_NAME}" on Team
entry   Team
judge   Judge
once    per Judge
${UNMARKED}

rank by mean(calibrate(Idea + Build + Pitch)) as "score"
then    mean(Build) as "Build"
show    entries.Track as "Track"

prize   "Overall" top 3
prize   "Best in track" per entries.Track

comments Remark
${TRUST}, no-winner
`,
  },
  {
    name: "Pub quiz",
    summary: "A scorekeeper sends each team's points, round by round. The highest total wins.",
    setup: () => ({
      ...PLAIN,
      kind: "round",
      entryLabel: "Team",
      fields: [{ ...number("Points", 0, 20), step: 0.5 } as Field],
      rounds: [1, 2, 3, 4, 5, 6].map((round) => ({ id: randomId(), name: `Round ${round}` })),
    }),
    rules: `roster  entries = "${ROSTER_NAME}" on Team
entry   Team
once    per Round
${UNMARKED}

rank by sum(Points) as "total"
show    sum(Points) per Round
${TRUST}
names   exact
`,
  },
  {
    name: "League",
    summary: "Match results over a season: 3 points for a win and 1 for a draw, with head-to-head for ties.",
    setup: () => ({
      ...PLAIN,
      kind: "match",
      entryLabel: "Team",
      fields: [number("Home score", 0, 200), number("Away score", 0, 200)],
    }),
    rules: `roster  entries = "${ROSTER_NAME}" on Team
entry   Team = Home vs Away
let     scored = \`Home score\` vs \`Away score\`
let     conceded = \`Away score\` vs \`Home score\`

rank by sum(if(scored > conceded, 3, scored = conceded, 1, 0)) as "points"
then    among tied sum(if(scored > conceded, 3, scored = conceded, 1, 0)) as "head to head"
then    sum(scored - conceded) as "difference"
then    sum(scored) as "scored"
show    count() as "played"
${TRUST}
names   exact
`,
  },
  {
    name: "Chocolate contest",
    summary: "A contest each week. Judges mark packaging, flavour and ingredients, and the best average wins.",
    setup: () => ({
      ...PLAIN,
      kind: "card",
      entryLabel: "Chocolate",
      contestLabel: "Week",
      fields: [number("Packaging", 0, 1), number("Flavour", 0, 2), number("Ingredients", 0, 3)],
    }),
    rules: `roster  entries = "${ROSTER_NAME}" on Week, Chocolate
contest Week
entry   Chocolate
judge   Judge
once    per Judge
${UNMARKED}

# Averages give the places that totals give, and stay fair to a chocolate that a judge has passed over.
rank by mean(Packaging + Flavour + Ingredients) as "score"
then    mean(Ingredients) as "Ingredients"
then    mean(Flavour) as "Flavour"
then    mean(Packaging) as "Packaging"
${TRUST}
names   exact
`,
  },
];

/** The step that makes the event with this id. */
export function firstStep(template: Template, id: string, title: string): Step {
  return {
    id: randomId(),
    note: "Started the event",
    undoes: "",
    changes: [
      { kind: "setup", id, base: "", value: { title, ...template.setup() } },
      { kind: "rules", id, base: "", value: { text: `title   ${quoteText(title)}\n${template.rules}` } },
    ],
  };
}
