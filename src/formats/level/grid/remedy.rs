//! A guess at the legend of a level with unknown signs. It is only ever shown, never acted on.

use crate::formats::level::legend::{GOAL, Legend, Meaning, SPAWN, START, Sign};
use crate::text::shell_word;

/// Signs that people often use for each, the likeliest first.
const STARTS: &str = "P p @ A a I 2 start player cyan blue green";
const GOALS: &str = "E e F f B b X x T D $ * 3 9 goal exit end green red";
const SPAWNS: &str = "E e M m enemy red";
const WALLS: &str = "# X x W w % * @ T H + - | = █ ▓ ■ wall True true";
/// What spreadsheets and data frames write where a value is missing.
const MISSING: &str = "NaN nan NA n/a N/A null None inf Infinity #N/A #DIV/0! #REF! #VALUE! #NAME?";

/// What to do about unknown signs.
pub(super) fn help(signs: &[Sign], known: &[Option<Meaning>], legend: &Legend) -> String {
    // No legend reads these, since each character is the side of a cell.
    if ["_", "|"].iter().all(|&wall| signs.iter().any(|sign| sign.text == wall && sign.count > 1)) {
        return "thin walls drawn with _ and | are not read; draw them with posts, as in +---+ and |"
            .to_owned();
    }
    let mut unknown = signs.iter().zip(known).filter(|(_, meaning)| meaning.is_none());
    // Nothing tells how many cells a tab stands for, and a setting cannot name a blank.
    if unknown.clone().any(|(sign, _)| !sign.text.is_empty() && sign.text.trim().is_empty()) {
        return "replace each tab or other special blank with a space or a dot for each cell".to_owned();
    }
    if let Some((sign, _)) = unknown.find(|(sign, _)| MISSING.split(' ').any(|word| word == sign.text)) {
        return format!("`{}` stands for a missing value: fill it in, or name it in board.signs", sign.text);
    }
    let settings = settings(signs, known, legend);
    format!("correct them, or say what the signs mean. This line is a guess to adapt:\n    {settings}")
}

/// `--set` arguments that name every sign, so that none takes a meaning that the user has not seen.
fn settings(signs: &[Sign], known: &[Option<Meaning>], legend: &Legend) -> String {
    let mut guess = known.to_vec();
    let place_of = |text: &str| signs.iter().position(|sign| sign.text == text);
    // Tiled's CSV export writes -1 where there is no tile, and counts its tiles from 0.
    if place_of("-1").is_some()
        && legend.is_empty()
        && signs.iter().all(|sign| sign.text.parse::<i64>().is_ok())
    {
        return format!("--set {}=-1", Meaning::Floor.key());
    }
    // The sign that makes up nearly all of the edge is the wall, whatever it usually means.
    let edge: u64 = signs.iter().map(|sign| sign.on_edge).sum();
    let frame = signs
        .iter()
        .position(|sign| 4 * sign.on_edge > 3 * edge && !["", ".", "white"].contains(&&*sign.text));
    let zero = frame.filter(|&frame| ["0", "False", "false"].contains(&&*signs[frame].text));
    let one = ["1", "True", "true"].into_iter().find_map(place_of);
    if let (Some(frame), Some(one)) = (zero, one) {
        let inside = signs.iter().map(|sign| sign.count).sum::<u64>() - edge;
        if !legend.gives_ground() && inside > 3 && 10 * signs[one].count >= 3 * inside {
            (guess[frame], guess[one]) = (Some(Meaning::Wall), Some(Meaning::Floor));
        }
    } else if let Some(frame) = frame.filter(|&frame| guess[frame].is_none()) {
        guess[frame] = Some(Meaning::Wall);
    }
    // Beside a `P` for Pacman, several `G` are his ghosts.
    if let (Some(pacman), Some(ghosts)) = (place_of("P"), place_of("G"))
        && (signs[pacman].count == 1 && signs[ghosts].count > 1)
        && place_of("S").is_none()
        && !legend.names("G")
    {
        guess[ghosts] = Some(SPAWN);
    }
    // Usual signs are given out first, and then any others that stand once, in reading order.
    for (end, usual) in [(START, Some(STARTS)), (GOAL, Some(GOALS)), (START, None), (GOAL, None)] {
        let is_free = |&place: &usize| signs[place].count == 1 && guess[place].is_none();
        let found = match usual {
            Some(usual) => usual.split(' ').filter_map(place_of).find(is_free),
            None => (0..signs.len()).find(is_free),
        };
        if let Some(place) = found.filter(|_| !guess.contains(&Some(end))) {
            guess[place] = Some(end);
        }
    }
    let is_among = |list: &str, sign: &Sign| list.split(' ').any(|usual| usual == sign.text);
    let ground = |sign: &Sign| match (is_among(WALLS, sign), is_among(SPAWNS, sign)) {
        (true, _) => Meaning::Wall,
        (_, true) => SPAWN,
        _ => Meaning::Floor,
    };
    if !signs.iter().zip(&guess).any(|(sign, guess)| guess.unwrap_or(ground(sign)) == Meaning::Wall) {
        let unknown = (0..signs.len()).filter(|&place| guess[place].is_none());
        unknown
            .max_by_key(|&place| signs[place].on_edge)
            .into_iter()
            .for_each(|place| guess[place] = Some(Meaning::Wall));
    }
    // Two signs may both be usual for walls, as `#` and `-` are, but a level needs floor.
    if !signs.iter().zip(&guess).any(|(sign, guess)| guess.unwrap_or(ground(sign)) == Meaning::Floor) {
        let is_free = |&place: &usize| guess[place].is_none() && signs[place].count > 1;
        let commonest = (0..signs.len()).filter(is_free).max_by_key(|&place| signs[place].count);
        if let Some(place) = commonest {
            guess[place] = Some(Meaning::Floor);
        }
    }
    let arguments = Meaning::ALL.into_iter().filter_map(|meaning| {
        let chosen =
            signs.iter().zip(&guess).filter(|(sign, guess)| guess.unwrap_or(ground(sign)) == meaning);
        let names = chosen.map(|(sign, _)| sign.spelled()).filter(|name| name.len() <= 40);
        let names: Vec<&str> = names.take(40).collect();
        (!names.is_empty())
            .then(|| format!("--set {}", shell_word(&format!("{}={}", meaning.key(), names.join(",")))))
    });
    arguments.collect::<Vec<_>>().join(" ")
}
