import { execFileSync } from "node:child_process";

/** What the C command prints. */
export function normpack(...args) {
  return execFileSync(`${process.env.BUILD}/normpack`, args, { encoding: "utf8", stdio: "pipe" });
}
