//! Listing the turns of a position within limits, and picking out the safe ones.

use std::ops::ControlFlow;

use crate::board::Move;
use crate::notation::{algebraic_turn, write_fen};
use crate::rules::{Game, Position, ProgressiveChess, Turn, Walk, Walker};
use crate::search::{Budget, Limits, Meter, Options, Purpose, Task};
use crate::variant::safety_test;

/// The different ways to finish the turn under way. Move orders that reach the same position are one turn.
///
/// ```
/// use std::ops::ControlFlow;
///
/// use slavina::{Limits, Options, TurnList, Variant};
///
/// let game = Variant::named("chess").unwrap().new_game();
/// let turns = TurnList::new(&game, &Options::default());
/// assert_eq!(turns.count(&Limits::default())?, 20);
/// let found = turns.for_each(&Limits::default(), |turn| match turn.algebraic() == "e4" {
///     true => ControlFlow::Break(turn.fen()),
///     false => ControlFlow::Continue(()),
/// })?;
/// assert_eq!(found.break_value().unwrap(), "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1");
/// # Ok::<(), slavina::LimitReached>(())
/// ```
pub struct TurnList<'a> {
    game: &'a Game,
    options: Options,
    /// The rules by which only the safe turns are wanted, if they are.
    safe_under: Option<ProgressiveChess>,
}

/// One turn of a list.
pub struct ListedTurn<'a> {
    game: &'a Game,
    moves: &'a [Move],
    end: &'a Position,
}

/// The limit that was reached before the last turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message is its documentation")]
pub enum LimitReached {
    #[error("the nodes are used up")]
    Nodes,
    #[error("the time is used up")]
    Time,
    #[error("the list was stopped")]
    Stop,
}

impl<'a> TurnList<'a> {
    /// All the turns of a game where it stands. Of the options it uses `hash`: less memory costs time, and never a turn.
    pub fn new(game: &'a Game, options: &Options) -> TurnList<'a> {
        TurnList { game, options: options.clone(), safe_under: None }
    }

    /// Only the turns that are proven to allow no mate in the next series. Nothing unless the game is progressive chess.
    ///
    /// ```
    /// use slavina::{Limits, Options, TurnList, Variant};
    ///
    /// let mut game = Variant::named("progressive-italian").unwrap().new_game();
    /// game.play("e4 e5")?;
    /// let safe = TurnList::safe(&game, &Options::default()).unwrap();
    /// assert!(safe.count(&Limits::default())? < game.legal_moves().len() as u64);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn safe(game: &'a Game, options: &Options) -> Option<TurnList<'a>> {
        Some(TurnList { safe_under: Some(ProgressiveChess::of(game.rules())?), ..TurnList::new(game, options) })
    }

    /// Counts the turns, on the calling thread.
    pub fn count(&self, limits: &Limits) -> Result<u64, LimitReached> {
        if self.safe_under.is_some() {
            let mut count = 0;
            let _ = self.for_each(limits, |_| {
                count += 1;
                ControlFlow::<()>::Continue(())
            })?;
            return Ok(count);
        }
        let budget = self.budget(limits);
        let mut meter = Meter::new(&budget);
        let mut may_go_on = |moves| spend(&mut meter, moves);
        let count = self.game.counting().count_turns(self.game.position(), self.options.memory(), &mut may_go_on);
        count.ok_or_else(|| LimitReached::of(limits, meter.hand_in()))
    }

    /// Calls `visit` for each turn as soon as it is found, on the calling thread, until it breaks.
    pub fn for_each<B>(
        &self,
        limits: &Limits,
        mut visit: impl FnMut(ListedTurn) -> ControlFlow<B>,
    ) -> Result<ControlFlow<B>, LimitReached> {
        let game = self.game;
        if !game.rules().goes_on(game.position()) {
            return Ok(ControlFlow::Continue(()));
        }
        let budget = self.budget(limits);
        let memory = self.options.memory() / if self.safe_under.is_some() { 2 } else { 1 };
        let mut test = self.safe_under.map(|rules| safety_test(rules, &budget, memory));
        let mut meter = Meter::new(&budget);
        let may_go_on = |moves| spend(&mut meter, moves);
        let if_wanted = |moves: &[Move], end: &Position| match test.as_mut().map_or(Some(true), |is_safe| is_safe(end))
        {
            Some(true) => visit(ListedTurn { game, moves, end }).map_break(Some),
            Some(false) => ControlFlow::Continue(()),
            None => ControlFlow::Break(None),
        };
        let walk = Walker::new(memory).for_each_turn(game.rules(), game.position(), may_go_on, if_wanted);
        match walk {
            Walk::Complete => Ok(ControlFlow::Continue(())),
            Walk::Stopped(Some(value)) => Ok(ControlFlow::Break(value)),
            Walk::Stopped(None) | Walk::Cut => Err(LimitReached::of(limits, meter.hand_in())),
        }
    }

    fn budget(&self, limits: &Limits) -> Budget {
        Budget::of(&Task::new(self.game, Purpose::Analyse, limits.clone(), &self.options))
    }
}

/// Counts so many moves, and says whether more may be made.
fn spend(meter: &mut Meter, moves: u64) -> bool {
    meter.count(moves);
    meter.has_time()
}

impl LimitReached {
    /// The limit that has ended a walk after so many `nodes`.
    fn of(limits: &Limits, nodes: u64) -> LimitReached {
        if limits.stop.is_requested() {
            LimitReached::Stop
        } else if limits.nodes.is_some_and(|most| nodes >= most) {
            LimitReached::Nodes
        } else {
            LimitReached::Time
        }
    }
}

impl ListedTurn<'_> {
    /// Its moves, in one of the orders in which they can be made.
    pub fn turn(&self) -> Turn {
        self.moves.into()
    }

    /// Those moves as players write them.
    pub fn algebraic(&self) -> String {
        algebraic_turn(self.game.rules(), self.game.position(), self.moves)
    }

    /// The position after the turn. If the game ends inside the series, the FEN keeps the side and the number of that series.
    pub fn fen(&self) -> String {
        write_fen(self.game.rules(), &self.end.with_no_move_made())
    }
}
