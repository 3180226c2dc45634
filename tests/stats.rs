//! Intervals and tests, against SciPy 1.17 and statsmodels 0.15 and in simulation.

use mazesim::Stream;
use mazesim::stats::{Estimate, PairedMean, PairedWins, wilson};

#[track_caller]
fn assert_ends(estimate: Estimate, low: f64, high: f64, within: f64) {
    let agrees = (estimate.low - low).abs() < within && (estimate.high - high).abs() < within;
    assert!(agrees, "{estimate:?} is not {low} to {high}");
}

/// `statsmodels.stats.proportion.proportion_confint(wins, games, 1 - confidence, "wilson")`
#[test]
fn wilson_agrees_with_statsmodels() {
    for (wins, games, confidence, low, high) in [
        (0, 10, 0.95, 0.0, 0.2775327998628892),
        (10, 10, 0.95, 0.7224672001371107, 1.0),
        (1, 1, 0.95, 0.20654931437723745, 1.0),
        (81, 263, 0.95, 0.2552885198782742, 0.36620957698280004),
        (3, 100_000, 0.95, 1.0202758544517341e-05, 8.820804925176732e-05),
        (64_978, 99_800, 0.99, 0.6471859819663965, 0.6549582595586423),
        (500_000_000, 1_000_000_000, 0.95, 0.4999690102484443, 0.5000309897515557),
    ] {
        assert_ends(wilson(wins, games, confidence), low, high, 1e-12);
    }
}

/// `statsmodels.stats.contingency_tables.mcnemar([[0, gained], [lost, 0]], exact=True)`
#[test]
fn mcnemar_agrees_with_statsmodels() {
    for (gained, lost, expected) in [
        (0, 1, 1.0),
        (0, 6, 0.03125),
        (3, 13, 0.021270751953125),
        (7, 7, 1.0),
        (40, 61, 0.046044066929342785),
        (5000, 5200, 0.04878796312682234),
        (1_000_000, 1_002_900, 0.04051903325813089),
        (50_000_000, 50_020_000, 0.045532663335087445),
        (50_000_000, 50_001_000, 0.9204241129742896),
    ] {
        for (gained, lost) in [(gained, lost), (lost, gained)] {
            let found = PairedWins { games: gained + lost, gained, lost }.p_value();
            assert!((found - expected).abs() < 1e-6, "{gained} to {lost}: {found}, not {expected}");
        }
    }
}

/// Neither library names Bonett and Price's interval. It is `scipy.stats.norm.interval` around the
/// `statsmodels.stats.weightstats.DescrStatsW` of the differences, with one more seed flipped each way.
#[test]
fn the_difference_in_wins_agrees_with_scipy() {
    for (games, gained, lost, low, high) in [
        (20, 0, 0, -0.12599125675906162, 0.12599125675906162),
        (21, 7, 1, 0.01337982376834318, 0.5083593066664394),
        (10_000, 3, 13, -0.0018309451357223063, -0.0001686549442616969),
        (10_000, 1200, 900, 0.021029088976302165, 0.03895891342321793),
    ] {
        assert_ends(PairedWins { games, gained, lost }.difference(0.95), low, high, 1e-12);
    }
}

/// `scipy.stats.ttest_rel(i * 7 % 23, i * i % 17).confidence_interval()` for `i = numpy.arange(pairs)`
#[test]
fn the_difference_in_means_agrees_with_scipy() {
    for (pairs, low, high) in [
        (2, -35.11861420852408, 41.11861420852408),
        (3, -7.169885625418217, 17.836552292084882),
        (10, -4.053295877586733, 9.453295877586733),
        (1000, 2.436943144233897, 3.5190568557661033),
        (40_000, 2.9140904226372126, 3.084959577362788),
        (200_000, 2.961758387669082, 3.038171612330918),
    ] {
        let mut paired = PairedMean::default();
        (0..pairs).for_each(|i: u64| paired.add(i * i % 17, i * 7 % 23));
        assert_ends(paired.difference(0.95), low, high, 1e-6);
    }
    let mut single = PairedMean::default();
    single.add(1, 4);
    assert_eq!(single.difference(0.95), Estimate { value: 3.0, low: f64::NEG_INFINITY, high: f64::INFINITY });
}

/// The share of 4,000 seeded experiments that succeed. Near 95%, its standard error is 0.34 points.
fn share(mut experiment: impl FnMut(&mut Stream) -> bool) -> f64 {
    (0..4000).filter(|&seed| experiment(&mut Stream::new(seed))).count() as f64 / 4000.0
}

#[track_caller]
fn assert_covers(truth: f64, mut estimate: impl FnMut(&mut Stream) -> Estimate) {
    let coverage = share(|stream| {
        let Estimate { low, high, .. } = estimate(stream);
        (low..=high).contains(&truth)
    });
    assert!((0.935..0.965).contains(&coverage), "{truth} was covered {coverage} of the time");
}

/// 500 seeds, of which these percentages flip each way.
fn paired_wins(stream: &mut Stream, gained: u32, lost: u32) -> PairedWins {
    let mut paired = PairedWins::default();
    for draw in (0..500).map(|_| stream.below(100)) {
        paired.add(draw >= gained, draw < 100 - lost);
    }
    paired
}

#[test]
fn intervals_cover_the_truth_95_times_in_100() {
    for percent in [3, 35, 50, 90] {
        let wins = |stream: &mut Stream| (0..500).filter(|_| stream.below(100) < percent).count() as u64;
        assert_covers(f64::from(percent) / 100.0, |stream| wilson(wins(stream), 500, 0.95));
    }
    for (gained, lost) in [(5, 5), (12, 3), (2, 40)] {
        let truth = (f64::from(gained) - f64::from(lost)) / 100.0;
        assert_covers(truth, |stream| paired_wins(stream, gained, lost).difference(0.95));
    }
    assert_covers(2.0, |stream| {
        let mut paired = PairedMean::default();
        for _ in 0..20 {
            let shared = stream.below(1000);
            paired.add(shared.into(), (shared + stream.below(5)).into());
        }
        paired.difference(0.95)
    });
}

#[test]
fn the_exact_test_seldom_sees_what_is_not_there_and_mostly_sees_what_is() {
    let alarms = |gained, lost| share(|stream| paired_wins(stream, gained, lost).p_value() < 0.05);
    assert!((0.025..0.055).contains(&alarms(15, 15)), "{}", alarms(15, 15));
    assert!(alarms(12, 4) > 0.95);
}
