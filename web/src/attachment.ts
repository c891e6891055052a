/** Users' files and folders. Their bytes stay with the browser until something reads them. */

import type { Content, Spelt } from "./engine/protocol.ts";

export interface Attachment {
  name: string;
  /** A file, or a folder's files by path. */
  content: Blob | Map<string, Blob>;
  isExample?: boolean;
}

export function blobsOf({ content }: Attachment): Blob[] {
  return content instanceof Blob ? [content] : [...content.values()];
}

export function sizeOf(attachment: Attachment): number {
  return blobsOf(attachment).reduce((sum, blob) => sum + blob.size, 0);
}

export function fromBase64(encoded: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(atob(encoded), (character) => character.charCodeAt(0));
}

export function toBase64(bytes: Uint8Array): string {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

/** Its text, if it is UTF-8. */
export async function textOf(blob: Blob): Promise<string | undefined> {
  try {
    const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
    const text = decoder.decode(await blob.arrayBuffer());
    return text.includes("\0") ? undefined : text;
  } catch {
    return undefined;
  }
}

export function blobOf(content: Content): Blob {
  return new Blob(["text" in content ? content.text : fromBase64(content.base64)]);
}

export function unspell(spelt: Spelt): Attachment {
  const name = String(spelt.name);
  if (!("files" in spelt)) return { name, content: blobOf(spelt) };
  const files = Object.entries(spelt.files);
  return { name, content: new Map(files.map(([path, file]) => [path, blobOf(file)])) };
}

async function contentOf(blob: Blob): Promise<Content> {
  const text = await textOf(blob);
  if (text !== undefined) return { text };
  return { base64: toBase64(new Uint8Array(await blob.arrayBuffer())) };
}

export async function spell({ name, content }: Attachment): Promise<Spelt> {
  if (content instanceof Blob) return { name, ...(await contentOf(content)) };
  const files = [...content].map(async ([path, blob]) => [path, await contentOf(blob)] as const);
  return { name, files: Object.fromEntries(await Promise.all(files)) };
}

/** The start of what `blob` expands to, as far as it is sound. */
export async function expand(blob: Blob, format: CompressionFormat, most: number): Promise<Blob> {
  const reader = blob.stream().pipeThrough(new DecompressionStream(format)).getReader();
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  for (let size = 0; size < most; ) {
    const chunk = await reader.read().catch(() => undefined);
    if (!chunk?.value) return new Blob(chunks);
    chunks.push(chunk.value);
    size += chunk.value.length;
  }
  reader.cancel().catch(() => {});
  return new Blob(chunks);
}
