/** A normal map like an ImageData. */
export function bumpyMap(width, height) {
  const data = new Uint8ClampedArray(4 * width * height).fill(255);
  for (let i = 0; i < width * height; i++) {
    const slope = [0.7 * Math.sin(0.3 * (i % width)), 0.2 + 0.5 * Math.cos(0.2 * Math.floor(i / width)), 1];
    data.set(slope.map((c) => (c / Math.hypot(...slope) + 1) * 127.5), 4 * i);
  }
  return { data, width, height };
}
