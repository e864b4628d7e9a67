//! Choosing a move where the endgame tables hold the position.

use std::cmp::Reverse;

use crate::board::Move;
use crate::rules::{Game, Turn};
use crate::search::{Budget, Limits, Line, Meter, Purpose, Report, Task, Verdict};
use crate::tables::EndgameTables;

/// A table has neither the quickest mate nor the draw that sets traps. A search of so many nodes looks for them.
const NODES_TO_CHOOSE: u64 = 200_000;

/// The report for a position that the tables hold, if they decide it. `search` is one without the tables, among the
/// moves that it is given.
pub fn by_tables(
    tables: &EndgameTables,
    task: &Task,
    moves: &[Move],
    search: impl FnOnce(&Task, &[Move]) -> Report,
) -> Option<Report> {
    tables.holds(&task.game).then_some(())?;
    let mut lines = ranked_lines(tables, &task.game, moves);
    let best = lines.first()?.verdict;
    let is_open = lines.iter().any(|line| line.verdict == Verdict::Unknown);
    if is_open && !matches!(best, Verdict::Win(_)) {
        return None;
    }
    let mut nodes = moves.len() as u64;
    if task.purpose != Purpose::Solve && !matches!(best, Verdict::Win(..=1) | Verdict::Loss(_)) {
        let as_good: Vec<Move> = lines.iter().filter(|it| it.verdict.agrees_with(best)).map(first_move).collect();
        let most_nodes = task.limits.nodes.map_or(NODES_TO_CHOOSE, |nodes| nodes.min(NODES_TO_CHOOSE));
        let limits = Limits { nodes: Some(most_nodes), ..task.limits.clone() };
        let searched = search(&Task { game: task.game.clone(), limits, lines: 1, ..*task }, &as_good);
        nodes += searched.nodes;
        searched.lines.into_iter().for_each(|line| prefer(&mut lines, line));
    }
    lines.truncate(task.lines.max(1));
    if task.purpose != Purpose::Play {
        lines.iter_mut().for_each(|line| finish(tables, task, line));
    }
    let depth = lines[0].turns.len() as u32;
    Some(Report::new(lines[0].verdict, lines, depth, nodes, task.started.elapsed()))
}

fn first_move(line: &Line) -> Move {
    line.turns[0][0]
}

/// A line of one move for each of these, the best first. Each move of the first makes a win shorter, so none repeats.
fn ranked_lines(tables: &EndgameTables, game: &Game, moves: &[Move]) -> Vec<Line> {
    let mut game = game.clone();
    let line = |&mv: &Move| {
        game.push(mv);
        let over = game.outcome().map(|outcome| Report::game_over(outcome, game.side()).verdict);
        let verdict = over.or_else(|| tables.verdict(&game)).unwrap_or(Verdict::Unknown).of_turn(false);
        game.undo_move();
        Line::new(vec![Turn::from(&[mv][..])], verdict, verdict.score().unwrap_or(0))
    };
    let mut lines: Vec<Line> = moves.iter().map(line).collect();
    lines.sort_by_key(|line| Reverse(line.rank()));
    lines
}

/// Brings the move of a search to the front, if it is a quicker win or if there is only a draw.
fn prefer(lines: &mut [Line], searched: Line) {
    let Some(place) = lines.iter().position(|line| first_move(line) == first_move(&searched)) else { return };
    match (lines[0].verdict, searched.verdict) {
        (Verdict::Win(by_table), Verdict::Win(by_search)) if by_search < by_table => lines[place] = searched,
        (Verdict::Draw, _) => {}
        _ => return,
    }
    lines[..=place].rotate_right(1);
}

/// Carries a win or a loss on to the end of the game, while there is time.
fn finish(tables: &EndgameTables, task: &Task, line: &mut Line) {
    let deadline = task.limits.longest_move().and_then(|time| task.started.checked_add(time));
    let budget = Budget::new(task.limits.stop.clone(), deadline, u64::MAX);
    let mut game = task.game.clone();
    line.turns.iter().for_each(|turn| game.push_all(turn));
    while line.verdict.score().is_some_and(|score| score != 0)
        && game.outcome().is_none()
        && Meter::new(&budget).has_time()
    {
        let next = ranked_lines(tables, &game, &game.legal_moves()).swap_remove(0);
        if matches!(next.verdict, Verdict::Draw | Verdict::Unknown) {
            return;
        }
        game.push(first_move(&next));
        line.turns.extend(next.turns);
    }
}
