import { existsSync } from "node:fs";
import { context } from "esbuild";
import { DIST } from "./paths.ts";

export interface Server {
  address: string;
  stop: () => Promise<void>;
}

/** Serves the built files as any static host would. Port 0 takes a free one. */
export async function startServer(port: number): Promise<Server> {
  if (!existsSync(DIST)) throw new Error("there is nothing to serve yet: run `npm run build`");
  const esbuild = await context({});
  const served = await esbuild.serve({ servedir: DIST, host: "127.0.0.1", port });
  return { address: `http://127.0.0.1:${served.port}/`, stop: () => esbuild.dispose() };
}
