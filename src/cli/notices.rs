//! What was passed over or assumed in a command's levels and tables, said once on standard error.

use std::sync::Mutex;

use mazesim::Scenario;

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
