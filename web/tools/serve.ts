/** Serves `dist` to this computer alone. */

import { startServer } from "./server.ts";

const { address } = await startServer(Number(process.argv[2] ?? 8000));
console.log(`sametick is at ${address}`);
