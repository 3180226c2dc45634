//! What was passed over or assumed in a command's levels, tables and boards, said once on standard error.

use std::ops::Range;
use std::sync::{Arc, Mutex, Once};

use mazesim::analysis::rejections::Rejections;
use mazesim::{Rules, Scenario, Seed};

use super::{progress, remark};

/// The command's scenarios. They share their levels with every copy, also those that a sweep reads later.
static WATCHED: Mutex<Vec<Scenario>> = Mutex::new(Vec::new());
static SAID: Mutex<Vec<String>> = Mutex::new(Vec::new());

pub fn watch(scenario: &Scenario) {
    WATCHED.lock().expect("no holder panics").push(scenario.clone());
}

/// Says what is new since the last call.
pub fn say() {
    let mut said = SAID.lock().expect("no holder panics");
    for notice in WATCHED.lock().expect("no holder panics").iter().flat_map(Scenario::notices) {
        if !said.contains(&notice) {
            progress::clear();
            remark(format_args!("note: {notice}"));
            said.push(notice);
        }
    }
}

/// Says so if most boards of some of these rules are rejected.
pub fn check_boards(rule_sets: &[(String, Arc<Rules>)], seeds: &Range<Seed>) {
    say_rejections(&Rejections::sample(rule_sets, seeds));
}

pub fn say_rejections(rejections: &Rejections) {
    static FIRST: Once = Once::new();
    if let Some(note) = rejections.note() {
        FIRST.call_once(|| {
            progress::clear();
            remark(format_args!("note: {note}"));
        });
    }
}
