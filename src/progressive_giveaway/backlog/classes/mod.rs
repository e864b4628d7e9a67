//! One refutation for many turns, where a few men have millions of turns against a lone one.
//!
//! To take the lone man loses, so what matters of a turn is only where the men end. A *class* has a set of squares for
//! each of them. The lone man's win on one board of a class holds on all that agree with it in the relevance zone, and
//! the other boards are split into smaller classes. That covers more boards than turns can reach, and no move order
//! is ever looked at. Only a board without a win at once, an *exception*, needs a turn of its own.

mod class;
mod distances;
mod escape;
mod route;

use arrayvec::ArrayVec;
use cozy_chess::get_pawn_quiets;

use crate::board::{BitBoard, Move, Piece, Rank, attacks, has_several};
use crate::rules::{Position, QUIET_SERIES_TO_DRAW};
use crate::search::Meter;
use class::{Class, Cutter, ExampleBoard, MOST_MEN, Whereabouts, occupied};
use distances::Distances;
use escape::{Escape, LoneMan};
use route::Route;

/// No real game gets further, and the search for an escape grows with the series.
const LAST_SERIES: u16 = 40;
/// What choosing an example and cutting its class cost, in moves.
const CLASS_NODES: u64 = 4;
/// An exception costs many times what a walked turn does. The classes are given up once the exceptions outnumber the
/// refuted ones by so many.
const MOST_EXCEPTIONS: i64 = 1000;

pub enum Sifted {
    /// The end of a turn that no class refutes.
    Exception(Position),
    /// No exception has been met, and either the classes or the nodes are used up.
    Nothing,
    /// The turns must be walked after all.
    GivenUp,
}

pub struct Classes {
    start: Position,
    lone: LoneMan,
    /// Those of each man of the defender.
    distances: Vec<Distances>,
    /// The defender would win by getting stuck. These are the classes that are not yet shown to leave it a move.
    unmoved: Vec<Class>,
    unrefuted: Vec<Class>,
    /// The exceptions so far, less the classes that are refuted.
    exceptions: i64,
}

impl Classes {
    /// For all turns of a position, unless it is of another kind or more than the board could matter.
    pub fn of(start: &Position) -> Option<Classes> {
        let board = start.board();
        let square = start.theirs().next_square().filter(|_| !has_several(start.theirs()))?;
        let (side, piece) = board.man_on(square)?;
        let may_allow_en_passant = piece == Piece::Pawn
            && square.rank() == Rank::Fifth.relative_to(side)
            && !board.pawns(!side).is_disjoint(square.file().adjacent() & Rank::Seventh.relative_to(side).bitboard());
        if start.ours().len() as usize > MOST_MEN
            || start.series() > LAST_SERIES
            || start.moves_made() > 0
            || start.quiet_series() + 2 >= QUIET_SERIES_TO_DRAW
            || may_allow_en_passant
        {
            return None;
        }
        let distances = start.ours().iter().map(|from| Some(Distances::new(board.man_on(from)?, from, square)));
        let lone = LoneMan { side, piece, square };
        let mut all = Classes {
            start: *start,
            lone,
            distances: distances.collect::<Option<_>>()?,
            unmoved: Vec::new(),
            unrefuted: Vec::new(),
            exceptions: 0,
        };
        all.add_promotions(Class::default());
        all.unmoved = all.unrefuted.clone();
        Some(all)
    }

    /// Adds a class for each thing that the men which `class` still lacks can become.
    fn add_promotions(&mut self, class: Class) {
        if class.men.len() == self.distances.len() {
            return self.unrefuted.push(class);
        }
        for piece in Piece::ALL {
            let mut more = class.clone();
            more.men.push(Whereabouts { piece, squares: BitBoard::FULL });
            if let Some(more) = self.within_reach(more) {
                self.add_promotions(more);
            }
        }
    }

    /// Refutes classes until it meets an exception, whose moves it leaves in `path`, or the meter shows `until`.
    pub fn sift(&mut self, path: &mut Vec<Move>, meter: &mut Meter, until: u64) -> Sifted {
        while meter.nodes() < until && meter.has_time() {
            let is_unmoved = !self.unmoved.is_empty();
            let Some(class) = self.unmoved.pop().or_else(|| self.unrefuted.pop()) else { break };
            let mut nodes = CLASS_NODES;
            let with_example =
                self.within_reach(class).and_then(|class| Some((self.example(&class, ExampleBoard::new())?, class)));
            let sifted = match with_example {
                Some((example, class)) if is_unmoved => self.show_move(class, &example),
                Some((example, class)) => self.refute(class, &example, path, &mut nodes),
                None => Sifted::Nothing,
            };
            meter.count(nodes);
            if !matches!(sifted, Sifted::Nothing) {
                return sifted;
            }
        }
        Sifted::Nothing
    }

    fn show_move(&mut self, class: Class, example: &ExampleBoard) -> Sifted {
        let side = self.start.side();
        let step = class.men.iter().zip(example).find_map(|(man, &from)| {
            let steps = match man.piece {
                Piece::Pawn => get_pawn_quiets(from, side, occupied(example) | self.lone.square.bitboard()),
                piece => attacks(piece, side, from, BitBoard::FULL) - occupied(example),
            };
            // A pawn's double step needs the square of its single step too.
            let zone = if man.piece == Piece::Pawn { steps } else { steps.next_square()?.bitboard() };
            (!zone.is_empty()).then(|| zone | from.bitboard())
        });
        let Some(zone) = step else { return Sifted::GivenUp };
        Cutter { class, example, rest: &mut self.unmoved }.keep_zone(zone);
        Sifted::Nothing
    }

    fn refute(&mut self, class: Class, example: &ExampleBoard, path: &mut Vec<Move>, nodes: &mut u64) -> Sifted {
        if let Some(Escape { zone, taker }) = Escape::find(self.lone, self.start.series() + 1, &class, example, nodes) {
            self.exceptions -= 1;
            let mut cutter = Cutter { class, example, rest: &mut self.unrefuted };
            cutter.keep_zone(zone);
            if let Some((man, square)) = taker {
                cutter.keep_attack(man, square, self.lone.side);
            }
            return Sifted::Nothing;
        }
        self.exceptions += 1;
        let route = Route::find(&self.start, &class, example, path, nodes);
        Cutter { class, example, rest: &mut self.unrefuted }.keep_zone(occupied(example));
        match route {
            _ if self.exceptions > MOST_EXCEPTIONS => Sifted::GivenUp,
            Route::Found(end) => Sifted::Exception(end),
            Route::None => Sifted::Nothing,
            Route::Unknown => Sifted::GivenUp,
        }
    }

    /// The class without the squares that a man has no moves for, beside those that the others need at least.
    fn within_reach(&self, mut class: Class) -> Option<Class> {
        let least = self.distances.iter().zip(&class.men).map(|(distances, man)| distances.to(man.piece, man.squares));
        let least: ArrayVec<usize, MOST_MEN> = least.collect::<Option<_>>()?;
        let spare = usize::from(self.start.series()).checked_sub(least.iter().sum())?;
        for ((distances, man), least) in self.distances.iter().zip(&mut class.men).zip(least) {
            man.squares &= distances.within(man.piece, least + spare);
        }
        Some(class)
    }

    /// Completes an example, with each man as near as it can be. Nothing if the men do not fit.
    fn example(&self, class: &Class, begun: ExampleBoard) -> Option<ExampleBoard> {
        let Some(man) = class.men.get(begun.len()) else { return Some(begun) };
        let distances = &self.distances[begun.len()];
        let free = man.squares - occupied(&begun);
        let nearest = free & distances.within(man.piece, distances.to(man.piece, free)?);
        // If the other men fit at all, they leave one of so many squares.
        let mut tries = nearest.iter().chain(free - nearest).take(class.men.len() - begun.len());
        tries.find_map(|square| self.example(class, begun.iter().copied().chain([square]).collect()))
    }

    /// Splits off the half that would come first.
    pub fn split(&mut self) -> Classes {
        let [unmoved, unrefuted] =
            [&mut self.unmoved, &mut self.unrefuted].map(|classes| classes.split_off(classes.len().div_ceil(2)));
        Classes { distances: self.distances.clone(), unmoved, unrefuted, ..*self }
    }

    pub fn is_empty(&self) -> bool {
        self.unmoved.is_empty() && self.unrefuted.is_empty()
    }

    pub fn bytes(&self) -> usize {
        (self.unmoved.capacity() + self.unrefuted.capacity()) * size_of::<Class>()
    }
}
