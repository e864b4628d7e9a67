//! The walls of a Guschess layout, as a picture for XBoard or WinBoard.

use slavina::{Color, Layout, Square};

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

/// WinBoard does not scale the picture, so it gets squares of its size `medium`.
const WINBOARD_SQUARE: usize = 64;
const LIGHT_AND_DARK: [[u8; 3]; 2] = [[240, 217, 181], [181, 136, 99]];

/// The walls alone, to lay over XBoard's squares, with the side `view` at the bottom.
pub fn png(layout: &Layout, view: Color) -> Result<Vec<u8>, png::EncodingError> {
    let pixels: Vec<Pixel> = (0..SIDE * SIDE).map(|i| pixel(layout, view, SQUARE, i % SIDE, i / SIDE)).collect();
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, SIDE as u32, SIDE as u32);
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels.as_flattened())?;
    writer.finish()?;
    Ok(bytes)
}

/// The squares with the walls, as a Windows bitmap of 24 bits.
pub fn bmp(layout: &Layout, view: Color) -> Vec<u8> {
    const SIDE: u32 = 8 * WINBOARD_SQUARE as u32;
    const HEADER: u32 = 54;
    // The file's size, the offset of its pixels, and then the size of the second header, the sides, and one plane of
    // 24 bits.
    let header = [HEADER + 3 * SIDE * SIDE, 0, HEADER, 40, SIDE, SIDE, 24 << 16 | 1, 0, 0, 0, 0, 0, 0];
    let mut bytes: Vec<u8> = b"BM".iter().copied().chain(header.into_iter().flat_map(u32::to_le_bytes)).collect();
    for (y, x) in (0..SIDE as usize).rev().flat_map(|y| (0..SIDE as usize).map(move |x| (y, x))) {
        let below = LIGHT_AND_DARK[(x / WINBOARD_SQUARE + y / WINBOARD_SQUARE) % 2].map(u32::from);
        let above = pixel(layout, view, WINBOARD_SQUARE, x, y).map(u32::from);
        bytes.extend([2, 1, 0].map(|i| ((above[i] * above[3] + below[i] * (255 - above[3])) / 255) as u8));
    }
    bytes
}

/// Whether one picture serves both views.
pub fn look_alike_to_both(layout: &Layout) -> bool {
    let keeps_its_area = |square| layout.area_of(square).all(|other| are_joined(layout, turned(square), turned(other)));
    Square::ALL.into_iter().all(keeps_its_area)
}

fn are_joined(layout: &Layout, square: Square, other: Square) -> bool {
    layout.area_of(square).any(|inside| inside == other)
}

fn turned(square: Square) -> Square {
    square.flip_rank().flip_file()
}

/// The pixel at a point counted from the top left, on squares of this `size`.
fn pixel(layout: &Layout, view: Color, size: usize, x: usize, y: usize) -> Pixel {
    let square_at = |x: usize, y: usize| {
        let square = (x.max(y) < 8 * size).then(|| Square::index(y / size * 8 + x / size).flip_rank())?;
        Some(if view == Color::White { square } else { turned(square) })
    };
    let Some(square) = square_at(x, y) else { return CLEAR };
    let around = |at: usize| [at.wrapping_sub(HALF_WALL), at + HALF_WALL];
    let is_inside = |x, y| square_at(x, y).is_some_and(|near| are_joined(layout, square, near));
    if !around(x).into_iter().all(|x| around(y).into_iter().all(|y| is_inside(x, y))) {
        WALL
    } else if layout.area_of(square).count() > 1 {
        AREA
    } else {
        CLEAR
    }
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use super::*;

    /// The pixels at points that are given in half squares from the top left.
    fn sample(layout: &str, view: Color, points: [(usize, usize); 4]) -> [Pixel; 4] {
        let bytes = png(&layout.parse().unwrap(), view).unwrap();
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
    fn the_bitmap_has_its_rows_from_the_bottom_up_and_blue_first() {
        let bytes = bmp(&"a1-b2 a7-b8".parse().unwrap(), Color::White);
        let at = |x: usize, y: usize| &bytes[54 + 3 * (512 * y + x)..][..3];
        assert_eq!((&bytes[..6], bytes.len()), (&b"BM\x36\0\x0c\0"[..], 0xc_0036));
        // The corner of a1, the middle of h1, and the corner between g7 and h8.
        assert_eq!([at(0, 0), at(480, 32), at(448, 448)], [[25, 30, 40], [181, 217, 240], [25, 30, 40]]);
        assert_eq!(at(64, 64), [138, 133, 141]);
    }

    #[test]
    fn only_a_layout_that_can_be_turned_round_looks_alike_to_both() {
        for (layout, alike) in [("classic", true), ("pinwheel", true), ("none", true), ("a4-b5", false)] {
            assert_eq!(look_alike_to_both(&layout.parse().unwrap()), alike, "{layout}");
        }
    }
}
