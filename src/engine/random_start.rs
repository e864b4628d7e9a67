//! Starts from which neither side is known to win.

use super::Engine;
use crate::rules::Game;
use crate::search::{EngineError, Limits, Options};

const HASH_MB: u32 = 4;
pub const MOST_TRIES: u32 = 2000;
/// The greatest score that the search of a fair start may give either side.
const FAIR_BALANCE: u32 = 80;
pub const FNV_BASIS: u64 = 0xcbf2_9ce4_8422_2325;

/// Random turns to add to each position.
#[derive(Clone, Copy, Debug)]
pub struct RandomTurns {
    /// How many, of both sides together.
    pub turns: u32,
    /// They follow from this, and from the number of the pair of games.
    pub seed: u64,
    /// The greatest score for either side that an opening may have.
    pub balance: Option<u32>,
}

/// Why no fair start was drawn.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message is its documentation")]
pub enum FairStartError {
    #[error("no fair start lies ahead of this position. They all come a few series after the usual start")]
    NoneAhead,
    #[error("no balanced position was found a few turns from here")]
    NoneBalanced,
    #[error(transparent)]
    Engine(#[from] EngineError),
}

impl RandomTurns {
    /// Draw number `draw` of the games that go on from `start`, each judged with so many `nodes`. `None` if no try
    /// fits, or if it is stopped first.
    pub(crate) fn find(
        self,
        start: &Game,
        draw: u32,
        nodes: u64,
        is_stopped: impl Fn() -> bool,
    ) -> Result<Option<Game>, EngineError> {
        let RandomTurns { turns, seed, balance } = self;
        let mut random = fastrand::Rng::with_seed(fingerprint(FNV_BASIS, &format!("{seed} {draw}")));
        let mut judge = Engine::new(start.variant(), Options { threads: 1, hash: HASH_MB, ..Options::default() })?;
        let limits = Limits { nodes: Some(nodes), ..Limits::default() };
        let is_balanced =
            |game: &Game| balance.is_none_or(|most| judge.analyse(game, &limits).score().unsigned_abs() <= most);
        let tries = (0..MOST_TRIES).take_while(|_| !is_stopped());
        Ok(tries.filter_map(|_| play_at_random(start.clone(), turns, &mut random)).find(is_balanced))
    }
}

impl Game {
    /// A game that begins a few turns later, where neither side is known to win. The next seed gives another.
    ///
    /// It is one of [`Variant::fair_starts`](crate::Variant::fair_starts) if there are any. Else random turns are made
    /// until a search of a fraction of a second finds the position level.
    ///
    /// ```
    /// let start = slavina::Variant::standard().new_game().fair_start(1)?;
    /// assert!(start.turn_number() > 1 && start.turns().is_empty());
    /// # Ok::<(), slavina::FairStartError>(())
    /// ```
    pub fn fair_start(&self, seed: u64) -> Result<Game, FairStartError> {
        let listed = self.variant().fair_starts();
        let drawn = if listed.is_empty() { by_search(self, seed)? } else { from_list(listed, self, seed)? };
        // The random turns are nobody's, so they cannot be taken back or criticised.
        let start = self.variant().game_from_fen(&drawn.fen()).expect("a game's own FEN is valid");
        Ok(start.on_layout(self.areas()))
    }
}

fn from_list(mut starts: Vec<Game>, game: &Game, seed: u64) -> Result<Game, FairStartError> {
    let fen = game.fen();
    starts.retain(|start| (0..=start.turns().len()).any(|turns| start.first_turns(turns).fen() == fen));
    let place = seed.checked_rem(starts.len() as u64).filter(|_| game.series_moves().is_empty());
    Ok(starts.swap_remove(place.ok_or(FairStartError::NoneAhead)? as usize))
}

fn by_search(game: &Game, seed: u64) -> Result<Game, FairStartError> {
    let (turns, nodes) = if game.variant().is_progressive() { (2, 1_000_000) } else { (6, 100_000) };
    let random = RandomTurns { turns, seed, balance: Some(FAIR_BALANCE) };
    random.find(game, 0, nodes, || false)?.ok_or(FairStartError::NoneBalanced)
}

/// The game after so many random turns, unless they end it.
fn play_at_random(mut game: Game, turns: u32, random: &mut fastrand::Rng) -> Option<Game> {
    for _ in 0..turns {
        let side = game.side();
        while game.side() == side {
            game.push(random.choice(game.legal_moves())?);
        }
    }
    game.outcome().is_none().then_some(game)
}

/// FNV-1a. It is stored, so it cannot be the standard library's hash, which may change.
pub fn fingerprint(so_far: u64, text: &str) -> u64 {
    text.bytes().fold(so_far, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}
