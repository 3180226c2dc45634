//! How near a missed target can be come to, and what is in the way.

use super::confirm::{Attempt, BLOCK, REPORT_BLOCK};
use super::model::Model;
use super::outcome::Miss;
use super::search::Search;
use super::space::{Row, Space, with};
use super::trials::Trials;
use crate::analysis::stats::Estimate;
use crate::error::Result;

/// The row that is most surely near the target, unless none is playable.
pub(super) fn nearest(trials: &Trials, space: &Space, model: &Model) -> Option<Row> {
    let miss = |row: &Row| trials.goal.miss(model.guess(row).angle);
    let rank = |row: &Row| miss(row).abs() + model.guess(row).doubt;
    let tried =
        trials.samples().map(|(row, _)| row).filter(|row| space.contains(row) && trials.may_play(row));
    let mut row = tried.min_by(|a, b| rank(a).total_cmp(&rank(b)))?.clone();
    // Noise hides the last steps of a slope, so a key that is near its end goes there unless that is clearly worse.
    for (index, ladder) in space.ladders.iter().enumerate() {
        let Some(end) = ladder.end_near(row[index], miss(&row).signum() * ladder.harder()) else { continue };
        let moved = with(&row, index, end);
        let is_no_worse = miss(&moved).abs() <= miss(&row).abs() + model.guess(&moved).doubt;
        if miss(&moved) * miss(&row) > 0.0 && is_no_worse && trials.may_play(&moved) {
            row = moved;
        }
    }
    Some(row)
}

/// Why the target is missed, given the attempt of the nearest row.
pub(super) fn obstacle(trials: &mut Trials, search: &mut Search, nearest: &Attempt) -> Result<Miss> {
    let (space, goal, model) = (search.space, trials.goal, search.model(trials));
    let side = (nearest.rate().value - goal.target).signum();
    let across = row_across(trials, space, &model, &nearest.row, side);
    if let Some(miss) = order_in_the_way(trials, space)? {
        return Ok(miss);
    }
    if (nearest.rate().value - goal.target).abs() <= goal.tolerance {
        return Ok(Miss::Unconfirmed);
    }
    if let Some(other) = across
        && let Some(rate) = rate_afresh(trials, &other)?
        && (rate.value - goal.target) * side < 0.0
    {
        return Ok(Miss::BetweenSteps { other, rate });
    }
    let ladders = space.ladders.iter().zip(&nearest.row);
    let limits = ladders.filter_map(|(ladder, &value)| {
        let direction = side * ladder.harder();
        ladder.end_near(value, direction).and_then(|_| ladder.limit(direction))
    });
    let is_crowded = side > 0.0 && trials.ledger.crowding.has_left_out_rows();
    Ok(Miss::OutOfReach { limits: limits.collect(), is_crowded })
}

/// Searches again without the table's order. If that finds a row, the order is the cause.
fn order_in_the_way(trials: &mut Trials, space: &Space) -> Result<Option<Miss>> {
    let Some(free) = space.without_order() else { return Ok(None) };
    let Some(other) = Search::new(&free).propose(trials, &|_| Some(0))?.filter(|row| !space.contains(row))
    else {
        return Ok(None);
    };
    let broken = space.ladders.iter().zip(&other).filter_map(|(ladder, &value)| {
        let beyond = value as f64 - ladder.nearest(value as f64) as f64;
        (beyond != 0.0).then(|| ladder.limit(beyond))?
    });
    let (limits, goal) = (broken.collect(), trials.goal);
    let rate = rate_afresh(trials, &other)?.filter(|rate| (rate.value - goal.target).abs() <= goal.tolerance);
    Ok(rate.map(|rate| Miss::Order { limits, other, rate }))
}

/// A row on the other side of the target: one step away if there is such a one, or else the nearest tried.
fn row_across(trials: &Trials, space: &Space, model: &Model, row: &Row, side: f64) -> Option<Row> {
    let steps = space.ladders.iter().enumerate().flat_map(|(index, ladder)| {
        [-1e-9, 1e-9].map(|share| with(row, index, ladder.stride(row[index], share)))
    });
    let is_across = |other: &Row| {
        let guess = model.guess(other);
        -side * (guess.angle - trials.goal.centre) > guess.doubt && trials.may_play(other)
    };
    let distance = |a: &Row, b: &Row| space.distance(a, row).total_cmp(&space.distance(b, row));
    let tried = || trials.samples().map(|(other, _)| other.clone()).filter(|other| space.contains(other));
    steps.filter(is_across).min_by(distance).or_else(|| tried().filter(is_across).min_by(distance))
}

fn rate_afresh(trials: &mut Trials, row: &Row) -> Result<Option<Estimate>> {
    let first = trials.first_seed + REPORT_BLOCK * BLOCK;
    let seeds = first..first + trials.goal.least_proof().max(2000);
    Ok(trials.tally(row, seeds)?.map(|tally| tally.win_rate()))
}
