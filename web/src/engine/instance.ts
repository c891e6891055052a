import type { Message, Request } from "./protocol.ts";

/** Gives the first bytes of a file, or throws. */
export type Source = (length: number) => Uint8Array;

interface Exports {
  memory: WebAssembly.Memory;
  serve: (requestBytes: number) => void;
}

/** A running module. It blocks, so the page keeps it in a worker. */
export class Instance {
  #exports!: Exports;
  #sources: Source[] = [];
  #listener: (message: Message) => void = () => {};

  static async of(module: WebAssembly.Module): Promise<Instance> {
    const instance = new Instance();
    const page = {
      read_file: instance.#readFile.bind(instance),
      send_message: instance.#sendMessage.bind(instance),
    };
    const { exports } = await WebAssembly.instantiate(module, { page });
    instance.#exports = exports as unknown as Exports;
    return instance;
  }

  serve(request: Request, files: Source[], listener: (message: Message) => void): void {
    const bytes = new TextEncoder().encode(JSON.stringify(request));
    this.#sources = [() => bytes, ...files];
    this.#listener = listener;
    this.#exports.serve(bytes.length);
  }

  /** Addresses past 2 GiB arrive as negative numbers. */
  #memory(address: number, length: number): Uint8Array {
    return new Uint8Array(this.#exports.memory.buffer, address >>> 0, length >>> 0);
  }

  #readFile(file: number, address: number, length: number): boolean {
    try {
      const bytes = this.#sources[file]?.(length);
      if (bytes?.length !== length) return false;
      this.#memory(address, length).set(bytes);
      return true;
    } catch {
      return false;
    }
  }

  #sendMessage(address: number, length: number): void {
    this.#listener(JSON.parse(new TextDecoder().decode(this.#memory(address, length))));
  }
}
