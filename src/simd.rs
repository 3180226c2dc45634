//! The choice of vector instructions, made at run time so that one build suits every CPU.

/// Runs `$work` with `$simd` as the best instruction set at hand. What it calls must be `#[inline(always)]`
/// to be compiled for that set. Unlike the library's own `dispatch!`, it makes no copy for SSE4.
macro_rules! vectorized {
    ($simd:ident => $work:expr) => {{
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        {
            use fearless_simd::{Level, Simd};
            let level = Level::new();
            if let Some($simd) = level.as_avx512() {
                Simd::vectorize($simd, #[inline(always)] || $work)
            } else if let Some($simd) = level.as_avx2() {
                Simd::vectorize($simd, #[inline(always)] || $work)
            } else {
                let $simd = level.as_sse2().expect("Rust's x86 targets have SSE2");
                $work
            }
        }
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        fearless_simd::dispatch!(fearless_simd::Level::new(), $simd => $work)
    }};
}
pub(crate) use vectorized;
