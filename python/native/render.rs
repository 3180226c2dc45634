//! Games drawn for people.

use mazesim::formats::output::image::{Image, Mark};
use mazesim::formats::output::{Picture, Style, Window};
use mazesim::present::cast::{Looks, Troop};
use mazesim::{EVERYWHERE, Game, NpcView};
use numpy::ndarray::Array3;

/// Of a larger board, this many columns and rows around the player are drawn in characters.
const MAX_CELLS: u16 = 100;

/// The board in characters, a line with the hearts and the time, and one with the letters of any kinds.
pub fn text(game: &mut Game, looks: &Looks) -> String {
    let ending = game.result().map(|result| format!("{} at {} ms", result.outcome, result.time_ms));
    let view = game.view(Some(EVERYWHERE));
    let window = Window::around(view.board(), view.player(), MAX_CELLS, MAX_CELLS);
    let mut picture = Picture::new(view.board(), Style::of(view.board()), window);
    let letter = |npc: NpcView| looks.of(npc.rules().kind).map(|look| look.letter);
    for npc in view.npcs() {
        picture.mark(npc.at(), letter(npc).unwrap_or(if npc.is_chasing() { '!' } else { 'n' }));
    }
    picture.mark(view.player(), '@');
    let mut lines: Vec<Vec<char>> = picture.to_string().lines().map(|line| line.chars().collect()).collect();
    for npc in view.npcs().filter(|&npc| npc.is_chasing() && letter(npc).is_some()) {
        picture.position(npc.at()).into_iter().for_each(|(x, y)| lines[y][x + 1] = '!');
    }
    let board = Vec::from_iter(lines.into_iter().map(String::from_iter)).join("\n");
    let time = ending.unwrap_or_else(|| format!("{} ms", view.now()));
    let kinds = view.rules().kinds().into_iter().map(|kind| format!("{} {kind}", looks.letter(Some(kind))));
    let legend = kinds.reduce(|line, kind| format!("{line}, {kind}")).map(|line| line + "\n");
    format!(
        "{board}\nhearts {}/{}, {time}\n{}",
        view.hearts(),
        view.rules().hearts,
        legend.unwrap_or_default()
    )
}

/// The whole board with its patrols, as rows of red, green and blue.
pub fn image(game: &mut Game, looks: &Looks) -> Array3<u8> {
    let view = game.view(Some(EVERYWHERE));
    let mark = |kind| looks.of(kind).map_or(Mark::Npc, |look| Mark::Kind(look.place as u8));
    let mut image = Image::new(view.board()).marked(Mark::Player, [view.player()]);
    for troop in Troop::all(view.rules()) {
        image = troop.patrols().fold(image, |image, patrol| image.with_patrol(mark(troop.kind), patrol));
    }
    let image = view.npcs().fold(image, |image, npc| image.marked(mark(npc.rules().kind), [npc.at()]));
    let (width, height) = image.size();
    Array3::from_shape_vec((height, width, 3), image.rgb()).expect("each pixel has three bytes")
}
