import { execSync } from "node:child_process";
import { chromium } from "playwright-core";

/** Opens a page of our own server. `problems` collects what it throws and complains of. */
export async function openPage(url) {
  const browser = await chromium.launch({
    executablePath: String(execSync("command -v chromium")).trim(),
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
  });
  const page = await browser.newPage({ viewport: { width: 320, height: 240 } }), problems = [];
  page.setDefaultTimeout(0);
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => {
    const isNoise = /GPU stall|favicon|KHR_parallel_shader_compile/.test(message.text() + message.location().url);
    if (["error", "warning"].includes(message.type()) && !isNoise) problems.push(message.text());
  });
  await page.goto(url);
  return { page, problems, close: () => browser.close() };
}
