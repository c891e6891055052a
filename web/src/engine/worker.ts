/** Runs one game's module, away from the page's thread. */

import { Instance, type Source } from "./instance.ts";
import type { Message, Posted } from "./protocol.ts";

const PROGRESS_EVERY_MS = 50;

let instance: Promise<Instance>;
let unsentSteps = 0;
let lastSentMs = 0;

function source(file: Blob): Source {
  return (length) => new Uint8Array(new FileReaderSync().readAsArrayBuffer(file.slice(0, length)));
}

function forward(message: Message): void {
  if (!("advanced" in message)) {
    unsentSteps = 0;
    postMessage(message);
    return;
  }
  unsentSteps += message.advanced;
  if (performance.now() - lastSentMs < PROGRESS_EVERY_MS) return;
  postMessage({ advanced: unsentSteps });
  [unsentSteps, lastSentMs] = [0, performance.now()];
}

self.onmessage = async ({ data }: MessageEvent<Posted>) => {
  if ("module" in data) {
    instance = Instance.of(data.module);
    return;
  }
  try {
    (await instance).serve(data.request, data.files.map(source), forward);
  } catch (trap) {
    forward({ panic: String(trap) });
  }
};
