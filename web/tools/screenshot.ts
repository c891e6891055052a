/** Draws the manual's picture of the built page. */

import { join } from "node:path";
import { startChromium } from "./chromium.ts";
import { WEB } from "./paths.ts";
import { startServer } from "./server.ts";

const [server, browser] = await Promise.all([startServer(0), startChromium()]);
const page = await browser.newPage({ viewport: { width: 1200, height: 720 } });
await page.goto(`${server.address}#mindustry`);
await page.getByText("2:31").waitFor();
const layout = page.locator("#layout");
const { width = 0, height = 0 } = (await layout.boundingBox()) ?? {};
await layout.click({ position: { x: width * 0.6, y: height * 0.6 } });
await page.screenshot({ path: join(WEB, "../docs/web.png") });
await Promise.all([browser.close(), server.stop()]);
