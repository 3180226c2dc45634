//! The signs that a format has of its own.

use crate::error::{Error, Result};
use crate::formats::level::legend::{GOAL, Legend, Meaning, SPAWN, START, Sign};
use crate::formats::level::reading::quoted;
use Meaning::{Floor, Wall};

/// Signs with their meaning. A comma parts them, so an empty one stands for the space.
type Signs = Vec<(&'static str, Meaning)>;

const MARKS: [(&str, Meaning); 3] = [("S", START), ("G", GOAL), ("N", SPAWN)];
const SMALL_MARKS: [(&str, Meaning); 3] = [("s", START), ("g", GOAL), ("n", SPAWN)];
/// Other letters for the start and the goal, which count where each stands exactly once.
const ENDS: [(&str, &str); 6] = [("S", "E"), ("S", "F"), ("A", "B"), ("s", "e"), ("s", "f"), ("a", "b")];

pub(in super::super) struct Alphabet {
    pub format: &'static str,
    /// These give way to a legend that names walls or floor.
    usual: Signs,
    /// These keep their meaning unless the legend names them.
    lasting: Signs,
    /// The sign for a wall, where other programs use it for floor.
    pub other_floor: Option<&'static str>,
}

impl Alphabet {
    /// The alphabet of a grid of text or numbers, by the signs that it has.
    pub fn of_text(signs: &[Sign], legend: &Legend, is_lay: bool) -> Self {
        let has = |text| count(signs, text) > 0;
        if has("%") && (is_lay || (count(signs, "P") == 1 && !has("#") && !has("S"))) {
            let dot = (count(signs, ".") == 1 && !legend.gives(GOAL)).then_some((".", GOAL));
            let lasting = [("P", START), ("G", SPAWN)].into_iter().chain(dot).collect();
            let usual = vec![("%", Wall), (",.,o", Floor), ("1,2,3,4", SPAWN)];
            Self { format: "Pacman layout", usual, lasting, other_floor: None }
        } else if (has("0") || has("1")) && !has("#") {
            let grid = Self::marked("grid of numbers", signs, legend, [("1", Wall), ("0", Floor)]);
            Self { other_floor: Some("1"), ..grid }
        } else {
            Self::marked("text grid", signs, legend, [("#", Wall), (",.,^,>,v,<", Floor)])
        }
    }

    /// The alphabet of what stands inside the cells of a maze with thin walls.
    pub fn of_maze(signs: &[Sign], legend: &Legend) -> Self {
        let mut maze = Self::marked("micromouse maze", signs, legend, [("#", Wall), (".,^,>,v,<", Floor)]);
        maze.lasting.push(("", Floor));
        maze
    }

    /// `S` is swamp, which can be entered from the ground, and `W` is water, which cannot.
    pub fn of_moving_ai() -> Self {
        let usual = vec![(".,G,S,g,s", Floor), ("@,O,T,W,o,t,w", Wall)];
        Self { format: "Moving AI map", usual, lasting: Vec::new(), other_floor: None }
    }

    pub fn of_picture() -> Self {
        let usual = vec![("black", Wall), ("white", Floor)];
        Self { format: "picture", usual, lasting: Vec::new(), other_floor: Some("black") }
    }

    fn marked(
        format: &'static str,
        signs: &[Sign],
        legend: &Legend,
        ground: [(&'static str, Meaning); 2],
    ) -> Self {
        let mut usual: Signs = ground.into_iter().chain(SMALL_MARKS).collect();
        // Beside a `G`, an `E` may as well be an enemy.
        let is_only = |sign, letters: [&str; 2]| {
            count(signs, sign) == 1 && letters.iter().all(|&other| other == sign || count(signs, other) == 0)
        };
        let ends = ENDS.iter().find(|(start, goal)| is_only(start, ["S", "s"]) && is_only(goal, ["G", "g"]));
        if let Some(&(start, goal)) = ends.filter(|_| !legend.gives(START) && !legend.gives(GOAL)) {
            usual.extend([(start, START), (goal, GOAL)]);
        }
        Self { format, usual, lasting: MARKS.into(), other_floor: None }
    }

    /// What a sign means under a legend, if anything.
    pub fn meaning(&self, sign: &str, legend: &Legend) -> Result<Option<Meaning>> {
        let unnamed = if legend.gives_ground() { legend.for_the_rest() } else { find(&self.usual, sign) };
        Ok(legend.meaning(sign)?.or(find(&self.lasting, sign)).or(unnamed))
    }

    /// Refuses a kind's sign that takes away the level's only sign for its walls, floor, start or goal.
    pub fn check_posts(&self, signs: &[Sign], meanings: &[Meaning], legend: &Legend) -> Result<()> {
        for (sign, &post) in signs.iter().zip(meanings).filter(|(_, it)| matches!(it, Meaning::Post(_))) {
            let ground = find(&self.usual, &sign.text).filter(|it| matches!(it, Wall | Floor));
            let own = find(&self.lasting, &sign.text).or(ground.filter(|_| !legend.gives_ground()));
            if let Some(own) =
                own.filter(|&own| own != SPAWN && !legend.gives(own) && !meanings.contains(&own))
            {
                let (sign, name) = (quoted(sign.spelled()), own.name());
                return Err(Error::input(format!("{sign} has two meanings: the {name} and {}", post.key()))
                    .help(format!(
                        "give the kind another sign, or name that of the {name} in {}",
                        own.key()
                    )));
            }
        }
        Ok(())
    }

    /// Whether a sign is neither this format's wall or floor, nor a mark that lasts.
    pub fn is_foreign(&self, sign: &str) -> bool {
        find(&self.lasting, sign).is_none() && !matches!(find(&self.usual, sign), Some(Wall | Floor))
    }
}

fn find(signs: &Signs, sign: &str) -> Option<Meaning> {
    signs.iter().find(|(list, _)| list.split(',').any(|known| known == sign)).map(|&(_, meaning)| meaning)
}

fn count(signs: &[Sign], text: &str) -> u64 {
    signs.iter().find(|sign| sign.text == text).map_or(0, |sign| sign.count)
}
