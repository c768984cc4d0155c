const KINDS = {
  1: "argument",
  2: "memory",
  4: "spec",
  100: "no-shader",
  111: "domain",
} as const;

/** The C library's refusal. A wrong type is a `TypeError` instead, and a wrong length a `RangeError`. */
export class NormpackError extends Error {
  override readonly name = "NormpackError";
  readonly kind: (typeof KINDS)[keyof typeof KINDS] | "other";

  /** @internal */
  constructor(status: number, message: string) {
    super(message);
    this.kind = status in KINDS ? KINDS[status as keyof typeof KINDS] : "other";
  }
}

/** Unlike `instanceof`, this knows the typed arrays of another frame or test sandbox. */
export function typeName(value: unknown): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

/** WebAssembly would silently round or wrap any other number. */
export function wholeNumber(value: unknown, what: string, least = 0, most = 2 ** 31 - 1): number {
  if (typeof value !== "number") throw new TypeError(`${what} must be a number, not ${typeName(value)}`);
  if (!Number.isInteger(value) || value < least || value > most)
    throw new RangeError(`${what} must be a whole number from ${least} to ${most}, not ${value}`);
  return value;
}

export function chosen<T>(name: string, what: string, choices: Record<string, T>): T {
  if (!Object.hasOwn(choices, name))
    throw new RangeError(`unknown ${what} "${name}"; choose from ${Object.keys(choices).join(", ")}`);
  return choices[name] as T;
}

/** A misspelt option would otherwise be ignored, and change the result silently. */
export function checkOptions(options: object, ...known: string[]): void {
  if (typeName(options) !== "Object")
    throw new TypeError(`options are an object with any of ${known.join(", ")}, not ${typeName(options)}`);
  for (const key of Object.keys(options))
    if (!known.includes(key)) throw new TypeError(`unknown option "${key}"; choose from ${known.join(", ")}`);
}

/** The string "false" would otherwise count as true. */
export function flag(value: unknown, what: string): boolean {
  if (value !== undefined && typeof value !== "boolean") throw new TypeError(`${what} must be true or false, not ${typeName(value)}`);
  return value ?? false;
}
