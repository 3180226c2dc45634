//! The choice of vector instructions, made at run time so that one build suits every CPU.

use std::sync::OnceLock;

use fearless_simd::Level;

use crate::error::{Error, Result};

static LEVEL: OnceLock<Level> = OnceLock::new();

/// The instruction set that games are played with.
#[inline(always)]
pub fn level() -> Level {
    *LEVEL.get_or_init(Level::new)
}

/// Makes all games use a lesser instruction set than this CPU's best, to measure what other machines get. It changes no
/// game, and does nothing after the first has begun.
pub fn limit_instruction_set(name: &str) -> Result<()> {
    #[cfg(target_arch = "x86_64")]
    let avx2 = Level::new().as_avx2().map(|avx2| ("avx2", Level::Avx2(avx2)));
    #[cfg(not(target_arch = "x86_64"))]
    let avx2 = None;
    let choices =
        Vec::from_iter([("best", Level::new()), ("baseline", Level::baseline())].into_iter().chain(avx2));
    let chosen = choices.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
    let unknown = || Error::unknown("instruction set", name, choices.iter().map(|&(known, _)| known));
    let &(_, level) = chosen.ok_or_else(unknown)?;
    LEVEL.get_or_init(|| level);
    Ok(())
}

/// Runs `$work` with `$simd` as the instruction set. What it calls must be `#[inline(always)]` to be compiled for
/// that set.
///
/// Each set is one more copy to compile, so x86 CPUs without AVX2, which are rare, all share the baseline's.
#[cfg(target_arch = "x86_64")]
macro_rules! vectorized {
    ($simd:ident => $work:expr) => {
        match $crate::game::simd::level() {
            fearless_simd::Level::Avx512($simd) => vectorized!(@with $simd => $work),
            fearless_simd::Level::Avx2($simd) => vectorized!(@with $simd => $work),
            other => {
                let $simd = other.as_sse2().expect("every x86-64 CPU has SSE2");
                vectorized!(@with $simd => $work)
            }
        }
    };
    (@with $simd:ident => $work:expr) => {
        fearless_simd::Simd::vectorize($simd, #[inline(always)] || $work)
    };
}
#[cfg(not(target_arch = "x86_64"))]
macro_rules! vectorized {
    ($simd:ident => $work:expr) => {
        fearless_simd::dispatch!($crate::game::simd::level(), $simd => $work)
    };
}
pub(crate) use vectorized;
