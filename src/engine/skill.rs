//! Playing badly on purpose.

use fastrand::Rng;

use crate::board::{Move, Piece};
use crate::rules::{Game, Position, Turn};
use crate::search::{Limits, Line, OnProgress, Options, Report, Searcher, Task, Verdict, seed_or_random};

/// Even the shortest search beats a beginner. So each level below this one makes one more turn in twenty without any.
const CAREFUL: u32 = 10;
/// The lines that a weakened engine chooses from, and by how much each level below the top may misjudge their scores.
const CHOICES: usize = 5;
const MISJUDGEMENT: i32 = 10;
/// The moves that a careless player notices.
const NOTICED: usize = 3;

/// The limits of a turn at this skill.
pub fn limits(options: &Options, limits: &Limits) -> Limits {
    let nodes = options.is_weakened().then(|| 64 << options.skill);
    Limits { nodes: limits.nodes.into_iter().chain(nodes).min(), ..limits.clone() }
}

/// The turn of a weakened engine. With a seed other than 0, a position always gets the same one.
pub fn play(searcher: &mut dyn Searcher, options: &Options, task: &Task, progress: OnProgress) -> Report {
    let seed = seed_or_random(options.seed);
    let mut random = Rng::with_seed(seed ^ task.game.position().key());
    let is_only_move = !task.game.rules().is_progressive() && task.game.legal_moves().len() == 1;
    let is_free = task.game.outcome().is_none() && task.limits.root_moves.is_empty() && !is_only_move;
    if is_free && random.u32(..20) < CAREFUL.saturating_sub(options.skill) {
        return careless_turn(task, &mut random);
    }
    let shown = |report: &Report| Report { lines: report.lines.iter().take(task.lines).cloned().collect(), ..*report };
    let wide =
        Task { game: task.game.clone(), limits: task.limits.clone(), lines: task.lines.max(CHOICES), seed, ..*task };
    let mut report = searcher.search(&wide, &mut |report| progress(&shown(report)));
    let handicap = (Options::SKILL.end() - options.skill) as usize;
    let open = report.lines.iter().take_while(|line| line.verdict == Verdict::Unknown);
    let chosen = if is_first_turn(&task.game) {
        // So that games differ, however far the scores of the openings lie apart.
        random.choice(0..open.count().min(1 + handicap).min(CHOICES))
    } else {
        let misjudged = open.map(|line| line.score + random.i32(0..=MISJUDGEMENT * handicap as i32));
        misjudged.enumerate().max_by_key(|&(_, score)| score).map(|(index, _)| index)
    };
    if let Some(chosen) = chosen {
        report.lines[..=chosen].rotate_right(1);
    }
    shown(&report)
}

/// Whether the mover makes its first turn from the usual start. A position that was set up may have move number 1 too.
fn is_first_turn(game: &Game) -> bool {
    game.position().series() <= 2 && game.at_start().position() == game.variant().new_game().position()
}

/// A turn made at first sight, with no thought of the reply: of a few moves, a capture or else the one that advances.
fn careless_turn(task: &Task, random: &mut Rng) -> Report {
    let rules = task.game.rules();
    let start = task.game.position();
    let mut position = *start;
    let mut moves = Vec::new();
    while position.side() == start.side() && rules.goes_on(&position) {
        let legal = rules.legal_moves(&position);
        let noticed = (0..NOTICED).filter_map(|_| random.choice(&legal).copied());
        let Some(mv) = noticed.max_by_key(|&mv| appeal(&position, mv)) else { break };
        position = rules.play(&position, mv);
        moves.push(mv);
    }
    let lines = vec![Line::new(vec![Turn::from(&moves[..])], Verdict::Unknown, 0)];
    Report::new(Verdict::Unknown, lines, 1, moves.len() as u64, task.started.elapsed())
}

fn appeal(position: &Position, mv: Move) -> (Option<Piece>, bool, bool) {
    let board = position.board();
    let side = position.side();
    let victim = board.piece_on(mv.victim()).filter(|_| position.theirs().has(mv.victim()));
    let advances = mv.to().rank().relative_to(side) > mv.from().rank().relative_to(side);
    (victim, mv.is_castling() || board.piece_on(mv.from()) != Some(Piece::King), advances)
}
