//! The tuned engine's options. None changes a result.

use std::fmt;

use fearless_simd::Level;

/// A set of vector instructions that this machine has. The default is the widest.
///
/// ```
/// use sametick_mindustry::Vectors;
/// assert_eq!(Vectors::available()[0].name(), Vectors::default().name());
/// assert_eq!(Vectors::available().last().unwrap().name(), "portable");
/// ```
#[derive(Clone, Copy)]
pub struct Vectors {
    pub(in crate::rules::tuned) level: Level,
    name: &'static str,
}

impl Vectors {
    /// Every set that this machine has, widest first. The last is portable code.
    pub fn available() -> Vec<Self> {
        Self::detect().collect()
    }

    fn detect() -> impl Iterator<Item = Self> {
        let paths = [
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            ("AVX-512", Level::new().as_avx512().map(Level::Avx512)),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            ("AVX2", Level::new().as_avx2().map(Level::Avx2)),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            ("SSE4.2", Level::new().as_sse4_2().map(Level::Sse4_2)),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            ("SSE2", Level::new().as_sse2().map(Level::Sse2)),
            #[cfg(target_arch = "aarch64")]
            ("NEON", Level::new().as_neon().map(Level::Neon)),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            ("SIMD128", Level::new().as_wasm_simd128().map(Level::WasmSimd128)),
            ("portable", Some(Level::fallback())),
        ];
        paths.into_iter().filter_map(|(name, level)| Some(Self { level: level?, name }))
    }

    /// `AVX-512`, `AVX2`, `SSE4.2`, `SSE2`, `NEON`, WebAssembly's `SIMD128` or `portable`.
    pub fn name(self) -> &'static str {
        self.name
    }
}

impl Default for Vectors {
    fn default() -> Self {
        Self::detect().next().expect("every machine has the portable path")
    }
}

impl fmt::Debug for Vectors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

/// How the tuned engine goes about its work. No option changes a result.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Tuning {
    /// The instructions that move belts.
    pub vectors: Vectors,
    /// With the `threads` feature, the number of belts in motion from which they are spread over
    /// rayon's threads. `usize::MAX` keeps a world on its caller's thread.
    pub threads_from: usize,
    /// Whether to leave to the plain engine what it does faster: a few ticks between edits.
    pub adaptive: bool,
    /// Whether belts are packed into vector lanes, where a world allows that. `None` packs those
    /// of a world that is mostly belts.
    pub lanes: Option<bool>,
    /// Whether a long run jumps over the periods of what repeats itself.
    pub skips_periods: bool,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            vectors: Vectors::default(),
            threads_from: 200_000,
            adaptive: true,
            lanes: None,
            skips_periods: true,
        }
    }
}
