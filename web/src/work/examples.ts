// The cookbook's recipes, as contests to try.
import files from "podium-examples";
import { askAbout } from "../engine/engine";
import { inTurn, takeFiles } from "./intake";

export interface Example {
  title: string;
  /** Of its rules file, or of the built-in rules. */
  name: string;
  /** How its sheets' paths begin, where that is not with its name. */
  sheets?: string;
}

export const EXAMPLES: Record<string, Example[]> = {
  "Judged contests": [
    { title: "Hackathon", name: "hackathon" },
    { title: "Science fair", name: "science-fair" },
    { title: "Festival", name: "festival", sheets: "festival/" },
    { title: "Grant panel", name: "grants" },
    { title: "Weighted shortlist", name: "shortlist" },
    { title: "Ranked ballot", name: "ballot" },
    { title: "Chocolate contest", name: "chocolate" },
  ],
  Sport: [
    { title: "Football league", name: "football" },
    { title: "Road race", name: "road-race" },
    { title: "Team race", name: "road-race-teams", sheets: "road-race." },
    { title: "Decathlon", name: "decathlon" },
    { title: "Diving", name: "diving" },
    { title: "Sailing series", name: "sailing" },
    { title: "Motor-racing season", name: "motor-racing" },
    { title: "Club ladder", name: "ladder" },
    { title: "Medal table", name: "olympic" },
  ],
  "Games and leaderboards": [
    { title: "Pub quiz", name: "pub-quiz" },
    { title: "Swiss chess", name: "chess" },
    { title: "Programming contest", name: "programming" },
    { title: "Game leaderboard", name: "leaderboard" },
    { title: "Model leaderboard", name: "models" },
    { title: "Memes", name: "memes" },
  ],
};

export async function openExample({ name, sheets = `${name}.` }: Example): Promise<void> {
  let rules = files[`${name}.podium`];
  if (rules === undefined)
    await inTurn(async () => void (rules = (await askAbout()).builtIns.find((own) => own.name === name)?.rules));
  if (rules === undefined) return;
  const text = rules;
  const paths = Object.keys(files).filter(
    (path) => !path.endsWith(".podium") && (path.startsWith(sheets) || text.includes(`"${path}"`)),
  );
  const chosen = paths.map((path) => new File([files[path] ?? ""], path.replace(/.*\//, "")));
  await takeFiles([new File([text], `${name}.podium`), ...chosen]);
}
