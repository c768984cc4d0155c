/** Writes the command's output: never over an input, and whole or not at all. */
import { randomUUID } from "node:crypto";
import { chmodSync, lstatSync, readlinkSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";

/** Where the links at `path` lead, even if nothing is there yet. A loop throws in statSync. */
function destinationOf(path: string): string {
  const folder = realpathSync(dirname(path));
  statSync(path, { throwIfNoEntry: false });
  return lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ? destinationOf(resolve(folder, readlinkSync(path))) : path;
}

export function checkOutput(path: string, inputs: Iterable<string>): void {
  if (![path, destinationOf(path)].every((name) => /\.glb$/i.test(name)))
    throw new Error("the output is a GLB, so its name must end in .glb");
  const existing = statSync(path, { bigint: true, throwIfNoEntry: false });
  if (!existing) return;
  if (!existing.isFile()) throw new Error("it is not a regular file");
  for (const input of inputs) {
    const { dev, ino } = statSync(input, { bigint: true });
    if (dev === existing.dev && ino === existing.ino) throw new Error(`it is the input ${input}; choose another name`);
  }
}

export function writeOutput(path: string, bytes: Uint8Array): void {
  const destination = destinationOf(path), draft = join(dirname(destination), `.${randomUUID()}.tmp`);
  const existing = statSync(destination, { throwIfNoEntry: false });
  // A signal with a handler waits until this function has returned.
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, () => process.kill(process.pid, signal));
  try {
    writeFileSync(draft, bytes, { flag: "wx", flush: true });
    if (existing) chmodSync(draft, existing.mode);
    renameSync(draft, destination);
  } finally {
    rmSync(draft, { force: true });
  }
}
