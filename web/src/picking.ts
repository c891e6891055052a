/** Getting files and folders from a dialog or a drop. */

import type { Attachment } from "./attachment.ts";
import { h } from "./dom.ts";

/** More than any game's data folder holds. */
const MOST_FILES = 100_000;

export function fileAttachment(file: File): Attachment {
  return { name: file.name, content: file };
}

/** Opens the browser's dialog. The result is empty if that is dismissed. */
export function pick(what: "file" | "files" | "folder"): Promise<Attachment[]> {
  const isFolder = what === "folder";
  const input = h("input", { type: "file", multiple: what === "files", hidden: true });
  input.webkitdirectory = isFolder;
  // An input that is not in the page may be collected while its dialog is open.
  document.body.append(input);
  return new Promise<Attachment[]>((resolve) => {
    input.oncancel = () => resolve([]);
    input.onchange = () => {
      const files = [...(input.files ?? [])];
      const name = files[0]?.webkitRelativePath.split("/")[0];
      if (!isFolder || !name) return resolve(files.map(fileAttachment));
      const below = (file: File): string => file.webkitRelativePath.slice(name.length + 1);
      resolve([{ name, content: new Map(files.map((file) => [below(file), file])) }]);
    };
    input.click();
  }).finally(() => input.remove());
}

/** Call it during the event: the browser empties `transfer` afterwards. */
export function dropped(transfer: DataTransfer): Promise<Attachment[]> {
  const attach = async (item: DataTransferItem): Promise<Attachment> => {
    const entry = item.webkitGetAsEntry();
    if (!entry?.isDirectory) return fileAttachment(item.getAsFile() as File);
    const content = new Map<string, Blob>();
    await gather(entry as FileSystemDirectoryEntry, "", content);
    return { name: entry.name, content };
  };
  return Promise.all([...transfer.items].filter((item) => item.kind === "file").map(attach));
}

async function gather(
  folder: FileSystemDirectoryEntry,
  prefix: string,
  files: Map<string, Blob>,
): Promise<void> {
  const add = async (entry: FileSystemEntry): Promise<void> => {
    const path = prefix + entry.name;
    if (entry.isDirectory) return gather(entry as FileSystemDirectoryEntry, `${path}/`, files);
    const file = entry as FileSystemFileEntry;
    files.set(path, await new Promise<File>((resolve, reject) => file.file(resolve, reject)));
  };
  const reader = folder.createReader();
  for (;;) {
    if (files.size > MOST_FILES) throw new Error(`The folder has more than ${MOST_FILES} files.`);
    const entries = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (entries.length === 0) return;
    await Promise.all(entries.filter((entry) => entry.name !== ".git").map(add));
  }
}
