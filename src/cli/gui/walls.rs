//! The walls of a Guschess layout, as a picture to lay over XBoard's squares.

use crate::board::{Color, Layout, Square};
use crate::notation;

/// The side of a square in pixels. XBoard scales the picture to its board.
const SQUARE: usize = 96;
const SIDE: usize = 8 * SQUARE;
/// Each of two neighbours shows this much of the wall between them.
const HALF_WALL: usize = 3;

/// Red, green, blue and opacity.
type Pixel = [u8; 4];

const WALL: Pixel = [40, 30, 25, 255];
/// A tint, through which the colour of the square still shows.
const AREA: Pixel = [70, 130, 210, 90];
const CLEAR: Pixel = [0; 4];

/// The board in PNG, with the side `view` at the bottom.
pub fn picture(layout: &Layout, view: Color) -> Result<Vec<u8>, png::EncodingError> {
    let pixels: Vec<Pixel> = (0..SIDE * SIDE).map(|i| pixel(layout, view, i % SIDE, i / SIDE)).collect();
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, SIDE as u32, SIDE as u32);
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels.as_flattened())?;
    writer.finish()?;
    Ok(bytes)
}

/// Whether one picture serves both views.
pub fn look_alike_to_both(layout: &Layout) -> bool {
    Square::ALL.into_iter().all(|square| layout.steps(turned(square)) == layout.steps(square).flip_ranks().flip_files())
}

fn turned(square: Square) -> Square {
    square.flip_rank().flip_file()
}

fn pixel(layout: &Layout, view: Color, x: usize, y: usize) -> Pixel {
    let Some(square) = square_at(view, x, y) else { return CLEAR };
    let room = layout.steps(square) | square.bitboard();
    let around = |at: usize| [at.wrapping_sub(HALF_WALL), at + HALF_WALL];
    let is_inside = |x, y| square_at(view, x, y).is_some_and(|near| room.has(near));
    if !around(x).into_iter().all(|x| around(y).into_iter().all(|y| is_inside(x, y))) {
        WALL
    } else if layout.covered().has(square) {
        AREA
    } else {
        CLEAR
    }
}

/// The square under a pixel, counted from the top left.
fn square_at(view: Color, x: usize, y: usize) -> Option<Square> {
    notation::square_at((x / SQUARE).try_into().ok()?, (y / SQUARE).try_into().ok()?, view)
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use super::*;

    /// The pixels at points that are given in half squares from the top left.
    fn sample(layout: &str, view: Color, points: [(usize, usize); 4]) -> [Pixel; 4] {
        let bytes = picture(&layout.parse().unwrap(), view).unwrap();
        let mut pixels = vec![CLEAR; SIDE * SIDE];
        png::Decoder::new(Cursor::new(bytes)).read_info().unwrap().next_frame(pixels.as_flattened_mut()).unwrap();
        points.map(|(x, y)| pixels[(y * SIDE + x) * SQUARE / 2])
    }

    #[test]
    fn walls_run_round_an_area_and_not_through_it() {
        // The middle of a4-b5, its upper wall, the middle of c5, and the middle of g4-h5.
        let points = [(2, 8), (1, 6), (5, 7), (14, 8)];
        assert_eq!(sample("a4-b5", Color::White, points), [AREA, WALL, CLEAR, WALL]);
        assert_eq!(sample("a4-b5", Color::Black, points), [WALL, WALL, CLEAR, AREA]);
    }

    #[test]
    fn only_a_layout_that_can_be_turned_round_looks_alike_to_both() {
        for (layout, alike) in [("classic", true), ("pinwheel", true), ("none", true), ("a4-b5", false)] {
            assert_eq!(look_alike_to_both(&layout.parse().unwrap()), alike, "{layout}");
        }
    }
}
