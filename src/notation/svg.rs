//! A position as SVG. It needs no font for the men, and no other file.

use super::diagram::{place, square_at};
use crate::board::{Board, Color, Layout, Move, Square};
use crate::html::PIECES;
use crate::rules::Game;

/// The side of a square. The board's top left corner is the origin.
const SQUARE: i32 = 100;
const NUMBER_RADIUS: f32 = 16.0;

impl Game {
    /// The position as an SVG picture, with a numbered arrow for each of `arrows` and the side `view` at the bottom.
    ///
    /// ```
    /// let mut game = slavina::Variant::named("guschess").unwrap().new_game();
    /// game.play("a2b3")?;
    /// let picture = game.svg(&game.turns()[0], slavina::Color::White);
    /// assert!(picture.starts_with("<svg ") && picture.contains("<title>Black to play move 1</title>"));
    /// # Ok::<(), slavina::MoveError>(())
    /// ```
    pub fn svg(&self, arrows: &[Move], view: Color) -> String {
        let (shafts, numbers): (String, String) = self::arrows(arrows, view).into_iter().unzip();
        let content = format!("{}{shafts}{numbers}", men(self.position().board(), view));
        frame(&format!("<title>{}</title>\n{PIECES}{}{content}", self.state(), squares(self.areas(), view)))
    }
}

/// The element round a board, with room for the names of its files and ranks.
fn frame(content: &str) -> String {
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"440\" height=\"440\" viewBox=\"-40 -40 880 880\" role=\"img\" \
         font-family=\"sans-serif\" text-anchor=\"middle\">\n{content}</svg>\n"
    )
}

/// The empty board, with the walls of its areas.
fn squares(areas: Option<&Layout>, view: Color) -> String {
    let mut dark = String::new();
    let mut tinted = String::new();
    let mut walls = String::new();
    let mut names = String::new();
    for square in Square::ALL {
        let (column, row) = place(square, view);
        let x = column * SQUARE;
        let y = row * SQUARE;
        let outline = format!("M{x} {y}h{SQUARE}v{SQUARE}h-{SQUARE}z");
        if (column + row) % 2 == 1 {
            dark += &outline;
        }
        if column == 0 {
            names += &format!("<text x=\"-21\" y=\"{}\">{}</text>", y + 59, square.rank());
        }
        if row == 7 {
            names += &format!("<text x=\"{}\" y=\"829\">{}</text>", x + 50, square.file());
        }
        let Some(layout) = areas else { continue };
        if layout.covered().has(square) {
            tinted += &outline;
        }
        for (right, down, line) in [(1, 0, 'v'), (0, 1, 'h')] {
            if square_at(column + right, row + down, view).is_some_and(|next| !layout.steps(square).has(next)) {
                walls += &format!("M{} {}{line}{SQUARE}", x + right * SQUARE, y + down * SQUARE);
            }
        }
    }
    let areas = areas.map_or(String::new(), |_| {
        format!(
            "<path d=\"{tinted}\" fill=\"#4682d2\" opacity=\".4\"/>\n\
             <path class=\"walls\" d=\"{walls}\" stroke=\"#3a2e26\" stroke-width=\"6\" stroke-linecap=\"square\"/>\n"
        )
    });
    format!(
        "<path d=\"M-40-40h880v880H-40z\" fill=\"#3a2e26\"/><path d=\"M0 0h800v800H0z\" fill=\"#eedcb8\"/>\n\
         <path d=\"{dark}\" fill=\"#b99169\"/>\n{areas}<g font-size=\"24\" fill=\"#eedcb8\">{names}</g>\n"
    )
}

fn men(board: &Board, view: Color) -> String {
    let man = |square| {
        let (side, piece) = board.man_on(square)?;
        let (column, row) = place(square, view);
        Some(format!("<use href=\"#{side}{piece}\" x=\"{}\" y=\"{}\"/>\n", column * SQUARE, row * SQUARE))
    };
    board.occupied().into_iter().filter_map(man).collect()
}

/// An arrow for each move, and its number. A number slides along its arrow to keep clear of the earlier ones.
fn arrows(moves: &[Move], view: Color) -> Vec<(String, String)> {
    let centre = |square| {
        let (column, row) = place(square, view);
        [column, row].map(|index| (index * SQUARE + SQUARE / 2) as f32)
    };
    let mut taken: Vec<[f32; 2]> = Vec::new();
    let arrow = |(number, mv): (u32, &Move)| {
        let [x, y] = centre(mv.from());
        let [to_x, to_y] = centre(mv.to());
        let length = (to_x - x).hypot(to_y - y);
        let angle = (to_y - y).atan2(to_x - x).to_degrees();
        let shaft = format!(
            "<path class=\"arrow\" d=\"M8-6H{neck:.0}v-11l28 17-28 17v-11H8z\" \
             transform=\"translate({x} {y})rotate({angle:.1})\" fill=\"#0a6b3d\" opacity=\".8\"/>\n",
            neck = length - 40.0
        );
        let room =
            |[x, y]: [f32; 2]| taken.iter().map(|[a, b]| (x - a).hypot(y - b)).fold(2.2 * NUMBER_RADIUS, f32::min);
        let spots = [0.42, 0.3, 0.55, 0.18, 0.68, 0.05].map(|part| [x + (to_x - x) * part, y + (to_y - y) * part]);
        let [x, y] = spots
            .into_iter()
            .reduce(|best, spot| if room(spot) > room(best) { spot } else { best })
            .unwrap_or_default();
        taken.push([x, y]);
        let number = format!(
            "<circle cx=\"{x:.0}\" cy=\"{y:.0}\" r=\"{NUMBER_RADIUS}\" fill=\"#fff\" stroke=\"#0a6b3d\" stroke-width=\"3\"/>\
             <text x=\"{x:.0}\" y=\"{:.0}\" font-size=\"21\" font-weight=\"bold\">{number}</text>\n",
            y + 7.5
        );
        (shaft, number)
    };
    (1..).zip(moves).map(arrow).collect()
}
