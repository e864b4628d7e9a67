//! The board as text for a terminal.

use super::fen::letter;
use crate::board::{Color, File, Layout, Rank, Square};
use crate::rules::Game;

/// The column and the row of a square, counted from the top left as the side `view` sees the board.
pub fn place(square: Square, view: Color) -> (i32, i32) {
    let file = square.file() as i32;
    let rank = square.rank() as i32;
    if view == Color::White { (file, 7 - rank) } else { (7 - file, rank) }
}

/// The square at such a place.
pub fn square_at(column: i32, row: i32, view: Color) -> Option<Square> {
    let (file, rank) = if view == Color::White { (column, 7 - row) } else { (7 - column, row) };
    Some(Square::new(File::try_index(file.try_into().ok()?)?, Rank::try_index(rank.try_into().ok()?)?))
}

impl Game {
    /// The board as lines of text with White at the bottom, and below it the [state](Game::state). No final newline.
    ///
    /// ```
    /// let game = slavina::Variant::named("chess").unwrap().new_game();
    /// assert!(game.diagram().starts_with("8  r n b q k b n r\n"));
    /// assert!(game.diagram().ends_with("White to play move 1"));
    /// ```
    pub fn diagram(&self) -> String {
        let man = |square| self.position().board().man_on(square).map_or('.', letter);
        let board = match self.areas() {
            Some(layout) => walled(layout, Color::White, |square| format!(" {} ", man(square))),
            None => plain(2, Color::White, |square| format!(" {}", man(square))),
        };
        board + &self.state()
    }

    /// The board alone, from the side `view`. `paint` fills the three columns of a square, in colour for instance.
    pub fn painted_board(&self, view: Color, paint: impl Fn(Square) -> String) -> String {
        self.areas().map_or_else(|| plain(3, view, &paint), |layout| walled(layout, view, &paint))
    }

    /// Who is to move, or how the game has ended: `Black to play series 2`, `1-0: White mates`.
    pub fn state(&self) -> String {
        let position = self.position();
        let side = position.side();
        let series = position.series();
        match (self.outcome(), position.moves_made()) {
            (Some(outcome), _) => format!("{}: {outcome}", outcome.score()),
            _ if !self.rules().is_progressive() => format!("{side:?} to play move {}", series.div_ceil(2)),
            (None, 0) => format!("{side:?} to play series {series}"),
            (None, made) => format!("{side:?} to play move {} of series {series}", made + 1),
        }
    }
}

fn rows(view: Color) -> impl Iterator<Item = Vec<Square>> {
    (0..8).map(move |row| (0..8).filter_map(|column| square_at(column, row, view)).collect())
}

fn file_names(width: usize, view: Color) -> String {
    let names = (0..8).filter_map(|column| square_at(column, 0, view)).map(|square| square.file().to_string());
    names.collect::<Vec<_>>().join(&" ".repeat(width - 1)) + "\n"
}

fn plain(width: usize, view: Color, paint: impl Fn(Square) -> String) -> String {
    let write = |row: Vec<Square>| format!("{} {}\n", row[0].rank(), row.into_iter().map(&paint).collect::<String>());
    rows(view).map(write).collect::<String>() + "   " + &file_names(width, view)
}

/// Every square has walls, except towards the other squares of its area.
fn walled(layout: &Layout, view: Color, paint: impl Fn(Square) -> String) -> String {
    let joins = |square: Square, right: i32, down: i32| {
        let (column, row) = place(square, view);
        square_at(column + right, row + down, view).is_some_and(|next| layout.steps(square).has(next))
    };
    let mut text = format!("  +{}\n", "---+".repeat(File::NUM));
    for row in rows(view) {
        let mut men = format!("{} |", row[0].rank());
        let mut floor = String::from("  +");
        for square in row {
            men += &paint(square);
            men.push(if joins(square, 1, 0) { ' ' } else { '|' });
            floor += if joins(square, 0, 1) { "   " } else { "---" };
            floor.push(if joins(square, 1, 1) { ' ' } else { '+' });
        }
        text += &format!("{men}\n{floor}\n");
    }
    text + "    " + &file_names(4, view)
}
