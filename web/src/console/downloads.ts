// The files that an organiser takes away. Each function gives the words that say where its file went.
import { strToU8, zipSync } from "fflate";
import { refusalIn, send } from "../engine/http";
import { key } from "../engine/server-host";
import { ROSTER_NAME, SHEET_NAME } from "../event/protocol";
import { saveFile } from "../ui/saving";
import { readExport } from "./live";

export async function saveBackup(): Promise<string> {
  const response = await send(key, "GET", "backup");
  const bytes = await response.blob().catch(() => Promise.reject(refusalIn("")));
  return `${saveFile("podium backup", `${new Date().toLocaleDateString("sv")}.db`, bytes)} is in your downloads.`;
}

export async function saveExport(title: string): Promise<string> {
  const { sheet, roster, rules } = await readExport();
  const zip = zipSync({ [SHEET_NAME]: strToU8(sheet), [ROSTER_NAME]: strToU8(roster), "rules.podium": strToU8(rules) });
  return `${saveFile(title, "export.zip", zip)} is in your downloads.`;
}
