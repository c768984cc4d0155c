// Holds the package to the golden vectors, in Node or in a page. The inputs and the hash are those of
// tools/base/digest.c and tests/core/frame/golden.h.
import { codecs, openCodec, openFrame, Tally } from "normpack";

const bytesOf = (array) => new Uint8Array(array.buffer);
const strided = (array, stride, offset = 0) => ({ array, stride, offset });
const floats = (list) => Float32Array.from(list, Number);

function randomBits(index) {
  const wrap = (value) => BigInt.asUintN(64, value);
  let bits = wrap(1n + BigInt(index + 1) * 0x9E3779B97F4A7C15n);
  bits = wrap((bits ^ (bits >> 30n)) * 0xBF58476D1CE4E5B9n);
  bits = wrap((bits ^ (bits >> 27n)) * 0x94D049BB133111EBn);
  return bits ^ (bits >> 31n);
}

/** FNV-1a, in halves, since BigInt would take minutes. */
function hashed(soFar, array) {
  const bytes = bytesOf(array);
  let high = Number(soFar >> 32n), low = Number(soFar & 0xFFFFFFFFn) | 0;
  for (let i = 0; i < bytes.length; i++) {
    low ^= bytes[i];
    const carry = ((((low & 0xFFFF) * 0x1B3) >>> 16) + (low >>> 16) * 0x1B3) >>> 16;
    high = (Math.imul(high, 0x1B3) + (low << 8) + carry) | 0;
    low = Math.imul(low, 0x1B3);
  }
  return (BigInt(high >>> 0) << 32n) | BigInt(low >>> 0);
}

/** First every item of `base` digits, then random ones. */
function inputs(count, width, base) {
  let drawn = 0;
  const given = Float32Array.from({ length: count * width }, (_, at) => {
    const item = Math.floor(at / width);
    return item < base ** width
      ? (Math.floor(item / base ** (at % width)) % base) - (base >> 1)
      : Number(randomBits(drawn++) >> 40n) - 2 ** 23;
  });
  return { given, random: Uint32Array.from({ length: count / 2 }, () => Number(randomBits(drawn++) & 0xFFFFFFFFn)) };
}

const isFrame = (format) => "tangentBits" in format;
const framesIn = (array) => ({ normals: strided(array, 7), tangents: strided(array, 7, 3) });

function pack(format, given) {
  const codes = new Uint32Array(given.length / (isFrame(format) ? 7 : 3));
  format.pack(...(isFrame(format) ? Object.values(framesIn(given)) : [given]), { into: strided(bytesOf(codes), 4), tally: new Tally() });
  return codes;
}

function unpack(format, codes) {
  const decoded = new Float32Array(codes.length * (isFrame(format) ? 7 : 3)), mask = 2 ** format.codeBits - 1;
  format.unpack(strided(bytesOf(codes.map((code) => code & mask)), 4), { into: isFrame(format) ? framesIn(decoded) : decoded });
  return decoded;
}

function vectorHolds(format, given, code, decoded) {
  return pack(format, floats(given))[0] === Number(code) &&
    hashed(1n, unpack(format, Uint32Array.of(Number(code)))) === hashed(1n, floats(decoded));
}

function digestOf(format, start, { given, random }) {
  const codes = pack(format, given), packed = hashed(start, codes);
  codes.set(random, random.length);
  return hashed(packed, unpack(format, codes));
}

export async function checkGolden(json) {
  const rows = JSON.parse(json), failures = [];
  let count = 0;
  function expect(holds, what) {
    count++;
    if (!holds) failures.push(what);
  }
  const normals = inputs(4096, 3, 5), frames = inputs(8192, 7, 3);
  if ((await codecs()).sort().join() !== Object.keys(rows.codecs).sort().join()) failures.push("the list of codecs");
  for (const [name, [vectors, digests]] of Object.entries(rows.codecs)) {
    for (const [options, ...row] of vectors) expect(vectorHolds(await openCodec(`${name}:${options}`), ...row), `${name}:${options}`);
    for (const [options, digest] of digests)
      expect(digestOf(await openCodec(`${name}:${options}`), 0xCBF29CE484222325n, normals) === BigInt(digest), `${name}:${options} digest`);
  }
  for (const [spec, bits, ...row] of rows.frames[0]) expect(vectorHolds(await openFrame(spec, bits), ...row), `${spec} + ${bits}`);
  for (const [spec, bits, digest] of rows.frames[1])
    expect(digestOf(await openFrame(spec, bits), 1n, frames) === BigInt(digest), `${spec} + ${bits} digest`);
  return { isa: (await openCodec("oct")).isa, failures, count };
}
