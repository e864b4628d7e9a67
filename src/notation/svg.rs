//! A position as SVG. It needs no font for the men, and no other file.

use super::diagram::{place, square_at};
use crate::board::{Board, Color, Layout, Move, Piece, Square};
use crate::rules::Game;

/// The side of a square. The board's top left corner is the origin.
const SQUARE: i32 = 100;
const NUMBER_RADIUS: f32 = 16.0;

/// The foot that all the men stand on.
const FOOT: &str = "M25 87v-8q0-4 4-4h42q4 0 4 4v8z";
/// In the order of [`Piece::ALL`]: the outline, and the lines that are drawn on it.
const SHAPES: [(&str, &str); Piece::NUM] = [
    ("M33 75q11-9 11-23h-6l5-8a13 13 0 1 1 14 0l5 8h-6q0 14 11 23z", ""),
    ("M33 75q0-14 17-27-8 1-13 6l-6 4-9-3-2-8 15-21 1-13 9 8q29 3 26 54z", "M38 34l2-2M55 31q10 12 9 36"),
    ("M36 75q8-8 6-17-11-5-9-16 2-10 14-20a5 5 0 1 1 6 0q12 10 14 20 2 11-9 16-2 9 6 17z", "M56 34l-7 11M45 58h10"),
    ("M33 75l3-35-7-6V17h9v8h7v-8h10v8h7v-8h9v17l-7 6 3 35z", "M40 40h20"),
    (
        "M32 75L19 36a4 4 0 1 1 3-2l13 18V25a4 4 0 1 1 4-1l7 25 2-30a4 4 0 1 1 4 0l2 30 7-25a4 4 0 1 1 4 1v27l13-18\
         a4 4 0 1 1 3 2L68 75z",
        "M35 66q15-5 30 0",
    ),
    ("M34 75L22 52q-4-16 11-16 8 0 13 6V28h-8v-8h8v-9h8v9h8v8h-8v14q5-6 13-6 15 0 11 16L66 75z", "M50 49v12M36 66h28"),
];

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
        frame(&format!("<title>{}</title>\n{}{}{content}", self.state(), shapes(), squares(self.areas(), view)))
    }
}

/// An empty board from White's side, for a page whose script sets the men. `layers` are its elements above the squares.
///
/// A square is 100 units wide. `<use href="#wn" x="100" y="700"/>` sets a white knight on b1.
pub fn svg_board(layers: &str) -> String {
    frame(&format!("<title>The board</title>\n{}{}{layers}", shapes(), squares(None, Color::White)))
}

/// The element round a board, with room for the names of its files and ranks.
pub fn frame(content: &str) -> String {
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"440\" height=\"440\" viewBox=\"-40 -40 880 880\" role=\"img\" \
         font-family=\"sans-serif\" text-anchor=\"middle\">\n{content}</svg>\n"
    )
}

/// The drawings that [`men`] refers to. The id of each is `w` or `b`, and the man's small letter.
pub fn shapes() -> String {
    let mut text = String::from("<defs>\n");
    for (side, fill, lines) in [(Color::White, "#fff", "#222"), (Color::Black, "#333", "#ddd")] {
        for (piece, (outline, details)) in Piece::ALL.into_iter().zip(SHAPES) {
            text += &format!(
                "<g id=\"{side}{piece}\" stroke-width=\"3\" stroke-linejoin=\"round\" stroke-linecap=\"round\">\
                 <path d=\"{outline}{FOOT}\" fill=\"{fill}\" stroke=\"#111\"/>\
                 <path d=\"M30 81h40{details}\" fill=\"none\" stroke=\"{lines}\" stroke-width=\"2\"/></g>\n"
            );
        }
    }
    text + "</defs>\n"
}

/// The empty board, with the walls of its areas.
pub fn squares(areas: Option<&Layout>, view: Color) -> String {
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
pub fn arrows(moves: &[Move], view: Color) -> Vec<(String, String)> {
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
