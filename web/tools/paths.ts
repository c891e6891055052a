import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const WEB: string = fileURLToPath(new URL("..", import.meta.url));
export const DIST: string = join(WEB, "dist");
