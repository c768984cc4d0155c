//! A codec in Rust, with no crates: the octahedral map. Build it and check it with
//!
//!     rustc -O --crate-type cdylib -C panic=abort -C strip=symbols octahedron.rs -o octahedron.so
//!     normpack check ./octahedron.so
//!
//! `panic=abort` keeps a panic from unwinding into the host. To make a codec of your own, change
//! `to_square`, `from_square`, the claims in `open`, and `SCHEME`.

use std::os::raw::{c_char, c_void};
use std::{mem::size_of, ptr::null, slice};

// ---- The formula ----

/// Swaps the square's inner diamond, which holds +z, with its corners, which hold -z.
fn fold(u: f32, v: f32) -> (f32, f32) {
    ((1.0 - v.abs()).copysign(u), (1.0 - u.abs()).copysign(v))
}

fn to_square(x: f32, y: f32, z: f32) -> (f32, f32) {
    let sum = x.abs() + y.abs() + z.abs();
    let (u, v) = (x / sum, y / sum);
    if z < 0.0 {
        fold(u, v)
    } else {
        (u, v)
    }
}

fn from_square(u: f32, v: f32) -> (f32, f32, f32) {
    // Any finite components must give a unit vector.
    let (u, v) = (u.clamp(-1.0, 1.0), v.clamp(-1.0, 1.0));
    let z = 1.0 - u.abs() - v.abs();
    let (x, y) = if z < 0.0 { fold(u, v) } else { (u, v) };
    let length = (x * x + y * y + z * z).sqrt();
    (x / length, y / length, z / length)
}

// ---- The plugin ----

// The core promises that each array holds `count` floats and overlaps no other.
unsafe extern "C" fn encode(
    _state: *const c_void,
    count: usize,
    x: *const f32,
    y: *const f32,
    z: *const f32,
    u: *mut f32,
    v: *mut f32,
    _w: *mut f32,
) {
    let [x, y, z] = [x, y, z].map(|array| slice::from_raw_parts(array, count));
    let [u, v] = [u, v].map(|array| slice::from_raw_parts_mut(array, count));
    for i in 0..count {
        (u[i], v[i]) = to_square(x[i], y[i], z[i]);
    }
}

unsafe extern "C" fn decode(
    _state: *const c_void,
    count: usize,
    u: *const f32,
    v: *const f32,
    _w: *const f32,
    x: *mut f32,
    y: *mut f32,
    z: *mut f32,
) {
    let [u, v] = [u, v].map(|array| slice::from_raw_parts(array, count));
    let [x, y, z] = [x, y, z].map(|array| slice::from_raw_parts_mut(array, count));
    for i in 0..count {
        (x[i], y[i], z[i]) = from_square(u[i], v[i]);
    }
}

/// Returns null, or the reason for refusing as a static string that ends in a NUL.
extern "C" fn open(request: &Request, instance: &mut Instance) -> *const c_char {
    static ENCODER: Stage = Stage { size: size_of::<Stage>() as u32, run: encode };
    static DECODER: Stage = Stage { size: size_of::<Stage>() as u32, run: decode };
    instance.encoder = &ENCODER;
    instance.decoder = &DECODER;

    // Rust never fuses a multiply with an add, so the bits are the same everywhere.
    instance.claims = CLAIM_SAME_BITS | CLAIM_ANY_LENGTH | CLAIM_FILTERABLE_FRONT;
    if request.storage != STORAGE_UNORM {
        instance.claims |= CLAIM_EXACT_AXES; // unorm has no code for 0
    }

    let levels = f64::from(1u32 << (request.bits / 2));
    let half_step = match request.storage {
        STORAGE_SNORM => 1.0 / (levels - 2.0),
        STORAGE_UNORM => 1.0 / (levels - 1.0),
        _ => 1.0 / 4096.0, // of a half just below 1
    };
    // The map stretches a slip in both components by at most sqrt(18); float32 adds a little.
    instance.max_error_deg = (18f64.sqrt() * half_step + 1e-6).to_degrees();
    null()
}

const SCHEME: &Scheme = &Scheme {
    size: size_of::<Scheme>() as u32,
    version: 1,
    name: "octahedron\0".as_ptr().cast(),
    description: "the octahedral map, in Rust\0".as_ptr().cast(),
    widths: WIDTHS_EVEN,
    default_bits: 16,
    storages: STORAGE_SNORM | STORAGE_UNORM | STORAGE_HALF,
    facing: 1,
    options: null(),
    open,
    close: None,
};

/// The one exported symbol, which NPK_PLUGIN defines in C.
#[no_mangle]
pub extern "C" fn npk_plugin_entry() -> &'static Plugin {
    const SCHEMES: &[*const Scheme] = &[SCHEME, null()];
    const PLUGIN: &Plugin = &Plugin {
        abi_version: ABI_VERSION,
        size: size_of::<Plugin>() as u32,
        schemes: SCHEMES.as_ptr(),
    };
    PLUGIN
}

// ---- The ABI: <normpack/plugin.h> explains each member ----

const ABI_VERSION: u32 = 1;
const WIDTHS_EVEN: u64 = 0x1_5555_5500;

const STORAGE_SNORM: u32 = 0x1;
const STORAGE_UNORM: u32 = 0x2;
const STORAGE_HALF: u32 = 0x4;

const CLAIM_EXACT_AXES: u32 = 0x01;
const CLAIM_SAME_BITS: u32 = 0x02;
const CLAIM_ANY_LENGTH: u32 = 0x04;
const CLAIM_FILTERABLE_FRONT: u32 = 0x10;

/// npk_encoder and npk_decoder, which have the same shape.
#[repr(C)]
struct Stage {
    size: u32,
    run: unsafe extern "C" fn(
        *const c_void,
        usize,
        *const f32,
        *const f32,
        *const f32,
        *mut f32,
        *mut f32,
        *mut f32,
    ),
}

#[repr(C)]
struct Request {
    size: u32,
    bits: u32,
    storage: u32,
    precise: u32,
    facing: i32,
    isas: u32,
    block_size: u32,
    options: *const f64,
}

#[repr(C)]
struct Field {
    shift: u8,
    width: u8,
    kind: u8,
}

#[repr(C)]
struct Instance {
    size: u32,
    isa: u32,
    state: *mut c_void,
    encoder: *const Stage,
    decoder: *const Stage,
    quantizer: *const c_void,
    extension: Option<unsafe extern "C" fn(*const c_void, *const c_char) -> *const c_void>,
    components: u32,
    code_size: u32,
    field_count: u32,
    fields: [Field; 4],
    claims: u32,
    flaws: u32,
    z_min: f32,
    z_max: f32,
    max_error_deg: f64,
}

#[repr(C)]
struct Scheme {
    size: u32,
    version: u32,
    name: *const c_char,
    description: *const c_char,
    widths: u64,
    default_bits: u32,
    storages: u32,
    facing: i32,
    options: *const *const c_void,
    open: extern "C" fn(&Request, &mut Instance) -> *const c_char,
    close: Option<unsafe extern "C" fn(*mut c_void)>,
}

#[repr(C)]
pub struct Plugin {
    abi_version: u32,
    size: u32,
    schemes: *const *const Scheme,
}
