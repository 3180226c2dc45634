//! Games drawn for people.

use mazesim::formats::output::image::{Image, Mark};
use mazesim::formats::output::{Picture, Style, Window};
use mazesim::{EVERYWHERE, Game};
use numpy::ndarray::Array3;

/// Of a larger board, this many columns and rows around the player are drawn in characters.
const MAX_CELLS: u16 = 100;

/// The board in characters, and a line with the hearts and the time.
pub fn text(game: &mut Game) -> String {
    let ending = game.result().map(|result| format!("{} at {} ms", result.outcome, result.time_ms));
    let view = game.view(Some(EVERYWHERE));
    let window = Window::around(view.board(), view.player(), MAX_CELLS, MAX_CELLS);
    let mut picture = Picture::new(view.board(), Style::of(view.board()), window);
    for npc in view.npcs() {
        picture.mark(npc.at(), if npc.is_chasing() { '!' } else { 'n' });
    }
    picture.mark(view.player(), '@');
    let time = ending.unwrap_or_else(|| format!("{} ms", view.now()));
    format!("{picture}\nhearts {}/{}, {time}\n", view.hearts(), view.rules().hearts)
}

/// The whole board, as rows of red, green and blue.
pub fn image(game: &mut Game) -> Array3<u8> {
    let view = game.view(Some(EVERYWHERE));
    let image = Image::new(view.board())
        .marked(Mark::Npc, view.npcs().map(|npc| npc.at()))
        .marked(Mark::Player, [view.player()]);
    let (width, height) = image.size();
    Array3::from_shape_vec((height, width, 3), image.rgb()).expect("each pixel has three bytes")
}
