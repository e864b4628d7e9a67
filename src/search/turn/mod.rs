//! TEMPORARY: random turns.
use super::*;
use crate::rules::*;
pub struct TurnSearcher;
impl TurnSearcher {
    pub fn new(_memory: usize) -> Self {
        TurnSearcher
    }
}
impl Searcher for TurnSearcher {
    fn search(&mut self, task: &Task, progress: &mut (dyn FnMut(&Report) + Send)) -> Report {
        let mut rng = fastrand::Rng::with_seed(task.seed);
        let mut game = task.game.clone();
        let mut moves = vec![];
        while game.side() == task.game.side()
            && let Some(mv) = rng.choice(game.legal_moves())
        {
            game.push(mv);
            moves.push(mv);
        }
        let lines = if moves.is_empty() {
            vec![]
        } else {
            vec![Line { turns: vec![Turn::from(&moves[..])], verdict: Verdict::Unknown, score: 0 }]
        };
        let report = Report { verdict: Verdict::Unknown, lines, depth: 1, nodes: 1, time: task.started.elapsed() };
        progress(&report);
        let time = task.limits.time(task.game.position().series());
        while task.limits.depth.is_none()
            && task.limits.nodes.is_none()
            && !task.stop.is_requested()
            && time.is_none_or(|t| task.started.elapsed() < t)
        {
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
        report
    }
}
