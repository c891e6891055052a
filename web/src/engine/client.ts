import type { Listing } from "../games.ts";
import type { GameSpec, Message, Posted, Request } from "./protocol.ts";

export interface Progress {
  label: string;
  done: number;
  steps: number;
}

export interface CallOptions {
  files?: Blob[];
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

interface Call extends CallOptions {
  request: Request;
  progress?: Progress;
  resolve: (reply: unknown) => void;
  reject: (reason: unknown) => void;
}

/** The command's own message. */
export class Refusal extends Error {
  readonly isOverBudget: boolean;

  constructor(message: string, isOverBudget: boolean) {
    super(message);
    this.isOverBudget = isOverBudget;
  }
}

const modules = new Map<string, Promise<WebAssembly.Module>>();

async function download(game: Listing): Promise<WebAssembly.Module> {
  try {
    const response = await fetch(game.file);
    if (!response.ok) throw new Error(`status ${response.status}`);
    // Streaming would need the host to know WebAssembly's media type.
    return await WebAssembly.compile(await response.arrayBuffer());
  } catch (cause) {
    modules.delete(game.name);
    throw new Error(`${game.title} could not be loaded (${cause}). Reload the page to try again.`);
  }
}

/** One game's module in a worker, which takes calls in turn. */
export class Engine {
  readonly #module: WebAssembly.Module;
  #worker: Worker | undefined;
  /** The first is with the worker. */
  #calls: Call[] = [];

  private constructor(module: WebAssembly.Module) {
    this.#module = module;
  }

  static async load(game: Listing): Promise<Engine> {
    const module = modules.get(game.name) ?? download(game);
    modules.set(game.name, module);
    return new Engine(await module);
  }

  describe(): Promise<GameSpec> {
    return this.call({ op: "describe" });
  }

  call<Reply>(request: Request, options: CallOptions = {}): Promise<Reply> {
    return new Promise<unknown>((resolve, reject) => {
      options.signal?.throwIfAborted();
      const call: Call = { ...options, request, resolve, reject };
      options.signal?.addEventListener("abort", () => this.#fail(call, options.signal?.reason));
      if (this.#calls.push(call) === 1) this.#postFirst();
    }) as Promise<Reply>;
  }

  /** Ends the worker, and frees its memory. Calls that wait are never answered. */
  close(): void {
    this.#calls = [];
    this.#worker?.terminate();
    this.#worker = undefined;
  }

  #postFirst(): void {
    const call = this.#calls[0];
    if (!call) return;
    this.#worker ??= this.#startWorker();
    this.#worker.postMessage({ request: call.request, files: call.files ?? [] } satisfies Posted);
  }

  #startWorker(): Worker {
    const worker = new Worker("worker.js", { type: "module" });
    const receive = (message: Message): void => {
      if (worker === this.#worker) this.#receive(message);
    };
    worker.onmessage = (event) => receive(event.data);
    worker.onerror = (event) => receive({ panic: event.message ?? "its worker did not start" });
    worker.postMessage({ module: this.#module } satisfies Posted);
    return worker;
  }

  #receive(message: Message): void {
    const call = this.#calls[0];
    if (!call) return;
    if ("started" in message) {
      call.progress = { ...message.started, done: 0 };
      call.onProgress?.(call.progress);
    } else if ("advanced" in message) {
      if (!call.progress) return;
      call.progress.done += message.advanced;
      call.onProgress?.(call.progress);
    } else if ("panic" in message) {
      const advice = "It may have run out of memory, which the command has more of.";
      this.#fail(call, new Error(`The engine stopped: ${message.panic}\n${advice}`));
    } else {
      if ("reply" in message) call.resolve(message.reply);
      else call.reject(new Refusal(message.error, message.is_over_budget));
      this.#calls.shift();
      this.#postFirst();
    }
  }

  /** A module cannot be interrupted, so a call that is running takes its worker with it. */
  #fail(call: Call, reason: unknown): void {
    const isRunning = this.#calls[0] === call;
    const others = this.#calls.filter((other) => other !== call);
    call.reject(reason);
    if (isRunning) this.close();
    this.#calls = others;
    if (isRunning) this.#postFirst();
  }
}
