const REVOKE_MILLISECONDS = 60_000;

/** Puts a file in the downloads, and gives its name: the words of the title, and then the ending. */
export function saveFile(title: string, ending: string, bytes: BlobPart): string {
  const words = title.toLowerCase().match(/[\p{L}\p{N}\p{M}]+/gu) ?? [];
  const link = document.createElement("a");
  link.download = [...words.slice(0, 8), ending].join("-");
  link.href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), REVOKE_MILLISECONDS);
  return link.download;
}
