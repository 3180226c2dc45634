//! Stretches of a sweep's values that made no difference. Their flat line would otherwise pass for a finding.

use std::collections::BTreeMap;

use crate::analysis::balance::{Axis, Knob, Panel, Sweep};
use crate::analysis::sorting::sort_by_key;
use crate::game::rules::Value;
use crate::present::words::listed;

/// A few games make many plateaus by chance.
const MOST_NAMED: usize = 3;

/// A sentence on each of the widest plateaus.
pub fn remarks(sweep: &Sweep) -> Vec<String> {
    let all_panels = sweep.panels().len();
    sweep.plateaus().iter().take(MOST_NAMED).map(|plateau| no_difference(plateau, all_panels)).collect()
}

/// Neighbouring values of one key at which all the sums are equal, whatever the other keys are.
struct Plateau<'a> {
    axis: &'a Axis,
    /// At least two.
    values: &'a [Value],
    /// Where it holds.
    panels: Vec<Panel<'a>>,
}

impl Sweep {
    /// The plateaus, those with the most points first.
    fn plateaus(&self) -> Vec<Plateau<'_>> {
        let mut found = BTreeMap::<_, Vec<Panel>>::new();
        for panel in self.panels() {
            for axis in 0..self.axes.len() {
                let mut first = 0;
                for steps in self.level_steps(panel, axis).chunk_by(PartialEq::eq) {
                    if steps[0] {
                        found.entry((axis, first, first + steps.len())).or_default().push(panel);
                    }
                    first += steps.len();
                }
            }
        }
        let plateaus = found.into_iter().map(|((axis, first, last), panels)| {
            let axis = &self.axes[axis];
            Plateau { axis, values: &axis.values()[first..=last], panels }
        });
        let mut plateaus: Vec<_> = plateaus.collect();
        sort_by_key(&mut plateaus, |plateau| std::cmp::Reverse(plateau.values.len() * plateau.panels.len()));
        plateaus
    }

    /// For each step from one value of an axis to the next, whether it has games and changes none of their sums.
    fn level_steps(&self, panel: Panel, axis: usize) -> Vec<bool> {
        let length = self.axes[axis].values().len();
        let stride = self.grid().stride(axis);
        let mut steps = vec![None; length - 1];
        for (index, (point, next)) in panel.points.iter().zip(&panel.points[stride..]).enumerate() {
            if let Some(is_level) = steps.get_mut(index / stride % length)
                && point.tally.games() + next.tally.games() > 0
            {
                *is_level.get_or_insert(true) &= point.tally == next.tally;
            }
        }
        steps.into_iter().map(|is_level| is_level == Some(true)).collect()
    }
}

fn no_difference(Plateau { axis, values, panels }: &Plateau, all_panels: usize) -> String {
    let stretch = match values {
        [first, _, _, .., last] => format!("from {first} to {last}"),
        _ => format!("between {}", listed(values.iter().map(ToString::to_string).collect())),
    };
    let place = match &panels[..] {
        _ if panels.len() == all_panels => String::new(),
        [only] => format!(" for “{}” on {}", only.bot.title(), only.difficulty.name),
        _ => format!(" for {} of the {all_panels} pairs of a difficulty and a bot", panels.len()),
    };
    let knob = axis.knob();
    let mut parameters = panels[0].bot.kind().into_iter().flat_map(|kind| kind.parameters);
    let parameter = parameters.find(|known| matches!(knob, Knob::Bot(name) if name == known.name));
    let about = parameter.map(|known| format!(" ({})", known.about)).unwrap_or_default();
    format!("Changing {knob}{about} {stretch} changed nothing in these games{place}.")
}
