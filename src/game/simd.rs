//! The choice of vector instructions, made at run time so that one build suits every CPU.

/// Runs `$work` with `$simd` as the best instruction set at hand. What it calls must be `#[inline(always)]` to be
/// compiled for that set.
macro_rules! vectorized {
    ($simd:ident => $work:expr) => {
        fearless_simd::dispatch!(fearless_simd::Level::new(), $simd => $work)
    };
}
pub(crate) use vectorized;
