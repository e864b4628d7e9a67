//! The alpha-beta search as a player and a solver, through the library. Node limits keep every test repeatable.

use std::collections::HashSet;
use std::time::Duration;

use slavina::{Engine, Game, Limits, Options, Purpose, Report, Variant, Verdict};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

fn set_up(variant: &str, fen: &str, settings: &[(&str, &str)]) -> (Engine, Game) {
    let variant = Variant::named(variant).unwrap();
    let mut options = Options::default();
    for (name, value) in settings {
        options.set(name, value).unwrap();
    }
    (Engine::new(variant, options).unwrap(), variant.game_from_fen(fen).unwrap())
}

fn nodes(nodes: u64) -> Limits {
    let mut limits = Limits::default();
    limits.nodes = Some(nodes);
    limits
}

fn analyse(variant: &str, fen: &str, settings: &[(&str, &str)]) -> Report {
    let (mut engine, game) = set_up(variant, fen, settings);
    engine.analyse(&game, &nodes(300_000))
}

fn best(report: &Report) -> String {
    report.best().unwrap().to_string()
}

#[test]
fn finds_a_mate_that_needs_a_sacrifice() {
    // How several threads share a number of nodes is up to the system, so the limit is a depth.
    let mut limits = Limits::default();
    limits.depth = Some(5);
    for threads in ["1", "3"] {
        let fen = "r1b2k1r/ppp1bppp/8/1B1Q4/5q2/2P5/PPP2PPP/R3R1K1 w - - 1 1";
        let (mut engine, game) = set_up("chess", fen, &[("Threads", threads)]);
        let report = engine.analyse(&game, &limits);
        assert_eq!((report.verdict, &*best(&report), report.score()), (Verdict::Win(3), "d5d8", 100_002));
    }
}

#[test]
fn an_area_move_answers_what_would_be_mate_in_chess() {
    let fools = "rnbqkbnr/pppp1ppp/8/4p3/6P1/5P2/PPPPP2P/RNBQKBNR b KQkq - 0 2";
    assert_eq!(analyse("chess", fools, &[]).verdict, Verdict::Win(1));
    assert_eq!(analyse("guschess", fools, &[]).verdict, Verdict::Win(3), "Qh4+ h2g3 Qxg3#");
    let blind = analyse("guschess", fools, &[("SeeAreas", "0")]);
    assert_eq!((blind.verdict, &*best(&blind)), (Verdict::Unknown, "d8h4"));
}

#[test]
fn an_area_move_gives_mate() {
    // The bishop is on the wrong colour for a1, until it steps from b3 to b2.
    let fen = "8/8/8/8/8/1B6/p1K5/k7 w - - 0 1";
    let report = analyse("guschess", fen, &[]);
    assert_eq!((report.verdict, &*best(&report)), (Verdict::Win(1), "b3b2"));
    assert_eq!(analyse("chess", fen, &[]).verdict, Verdict::Unknown);
}

#[test]
fn a_blind_engine_makes_the_area_move_that_it_must() {
    let checked = "rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w KQkq - 1 3";
    assert_eq!(best(&analyse("guschess", checked, &[("SeeAreas", "0")])), "h2g3");
}

#[test]
fn wins_with_king_and_rook_before_the_fifty_moves_are_up() {
    for variant in ["chess", "guschess"] {
        let (mut engine, mut game) = set_up(variant, "8/8/8/3k4/8/8/8/R3K3 w - - 0 1", &[]);
        while game.outcome().is_none() {
            let report = engine.analyse(&game, &nodes(30_000));
            game.play(&best(&report)).unwrap();
        }
        assert_eq!(game.outcome().unwrap().score(), "1-0", "{variant}");
    }
}

#[test]
fn wins_with_bishop_and_knight_on_any_layout() {
    for areas in ["none", "classic", "pinwheel"] {
        let (mut engine, start) = set_up("guschess", "8/8/8/3k4/8/8/8/N1B3K1 w - - 0 1", &[]);
        let mut game = start.restarted_on(&areas.parse().unwrap());
        while game.outcome().is_none() {
            game.play_turn(engine.analyse(&game, &nodes(100_000)).best().unwrap()).unwrap();
        }
        assert_eq!(game.outcome().unwrap().score(), "1-0", "{areas}");
    }
}

#[test]
fn keeps_away_from_the_wrong_bishops_draw() {
    let report = analyse("chess", "1k6/8/8/8/8/p7/1P3K2/B7 w - - 0 1", &[]);
    assert!(["b2b3", "b2b4"].contains(&&*best(&report)) && report.score() > 200, "{report:?}");
    assert!(analyse("chess", "1k6/8/8/8/8/P7/5K2/B7 b - - 0 1", &[]).score().abs() < 50);
}

#[test]
fn the_side_that_is_behind_takes_a_repetition() {
    let (mut engine, mut game) = set_up("chess", "1q2k3/8/8/8/8/8/8/6NK b - - 0 1", &[]);
    game.play("Kd8 Nf3 Ke8 Ng1 Kd8 Nf3 Ke8").unwrap();
    let report = engine.analyse(&game, &nodes(50_000));
    assert_eq!((&*best(&report), report.score()), ("f3g1", 0));
}

#[test]
fn a_mate_that_comes_too_late_is_not_claimed_from_the_table() {
    let (mut engine, early) = set_up("chess", "7k/8/5K2/8/8/8/8/R7 w - - 0 1", &[]);
    assert_eq!(engine.analyse(&early, &nodes(100_000)).verdict, Verdict::Win(3));
    let (_, late) = set_up("chess", "7k/8/5K2/8/8/8/8/R7 w - - 98 60", &[]);
    assert_eq!(engine.analyse(&late, &nodes(100_000)).verdict, Verdict::Unknown);
}

#[test]
fn a_drawn_game_says_so_and_still_gets_a_move() {
    let report = analyse("chess", "4k3/8/8/8/8/8/8/4K3 w - - 0 1", &[]);
    assert_eq!((report.verdict, report.score(), report.best().is_some()), (Verdict::Draw, 0, true));
    let stalemate = analyse("chess", "7k/5Q2/6K1/8/8/8/8/8 b - - 0 1", &[]);
    assert_eq!((stalemate.verdict, stalemate.best()), (Verdict::Draw, None));
}

#[test]
fn proves_that_the_kings_pawn_loses_in_antichess() {
    let (mut engine, mut game) = set_up("antichess", START, &[]);
    game.play("e4 b5 Bxb5").unwrap();
    assert_eq!(engine.solve(&game, &nodes(40_000_000)).verdict.name(), "win");
}

#[test]
fn who_wins_by_a_stalemate_in_suicide_depends_on_the_men() {
    for (fen, in_antichess, in_suicide) in [
        ("8/8/8/p7/8/P7/8/8 w - - 0 1", Verdict::Loss(1), Verdict::Unknown),
        ("8/8/p7/p7/8/P7/8/8 w - - 0 1", Verdict::Loss(1), Verdict::Win(1)),
        ("8/8/8/p7/8/P7/P7/8 w - - 0 1", Verdict::Loss(1), Verdict::Loss(1)),
    ] {
        assert_eq!(["antichess", "suicide"].map(|name| analyse(name, fen, &[]).verdict), [in_antichess, in_suicide]);
    }
}

#[test]
fn several_lines_differ_come_best_first_and_repeat_on_one_thread() {
    for variant in ["chess", "guschess", "antichess", "giveaway", "suicide"] {
        let [report, again] = [0, 1].map(|_| analyse(variant, START, &[("MultiPV", "4")]));
        assert_eq!(report.lines.iter().map(|line| &line.turns[0]).collect::<HashSet<_>>().len(), 4);
        assert!(report.lines.is_sorted_by(|a, b| a.score >= b.score), "{report:?}");
        assert_eq!((report.lines, report.nodes), (again.lines, again.nodes));
    }
}

#[test]
fn has_a_move_with_no_time_at_all() {
    let mut limits = Limits::default();
    limits.movetime = Some(Duration::ZERO);
    for variant in Variant::all() {
        let (mut engine, mut game) = set_up(variant.name(), START, &[("Threads", "2")]);
        game.play(&best(&engine.analyse(&game, &limits))).unwrap();
    }
}

#[test]
fn an_engine_follows_its_game_into_another_variant() {
    let (mut engine, _) = set_up("progressive-giveaway", START, &[]);
    let fen = "7k/8/6K1/8/8/8/8/R7 w - - 0 1";
    for variant in ["chess", "antichess", "progressive-giveaway"] {
        let (mut own, game) = set_up(variant, fen, &[]);
        assert_eq!(engine.analyse(&game, &nodes(20_000)).lines, own.analyse(&game, &nodes(20_000)).lines);
    }
}

#[test]
fn play_goes_on_past_a_draw_that_a_move_can_end() {
    let variant = Variant::named("chess").unwrap();
    let mut game = variant.new_game();
    let mut limits = Limits::default();
    game.play("f3 e5 g4 Nf6 Nh3 Ng8 Ng1 Nf6 Nh3 Ng8 Ng1").unwrap();
    limits.depth = Some(4);
    let report = Engine::new(variant, Options::default()).unwrap().analyse(&game, &limits);
    assert_eq!(
        (report.verdict, report.score(), report.best().unwrap().to_string()),
        (Verdict::Win(1), 100_001, "d8h4".into())
    );
    assert_eq!(analyse("chess", "4k3/8/8/8/8/8/8/R3K3 w - - 100 80", &[]).verdict, Verdict::Draw);
}

#[test]
fn bishops_that_can_never_meet_are_a_dead_draw_in_antichess() {
    for (variant, fen, is_dead) in [
        ("antichess", "8/8/8/3b4/8/8/8/2B5 w - - 0 1", true),
        ("giveaway", "8/8/8/3b4/8/8/8/B1B5 b - - 0 1", true),
        ("suicide", "8/8/8/3b4/8/8/8/2B5 b - - 0 1", true),
        ("antichess", "8/8/8/3b4/8/8/8/1BB5 w - - 0 1", false),
        ("antichess", "8/8/8/3b4/8/7P/8/2B5 w - - 0 1", false),
    ] {
        let outcome = Variant::named(variant).unwrap().game_from_fen(fen).unwrap().outcome();
        assert_eq!(
            (outcome.is_some(), analyse(variant, fen, &[]).verdict == Verdict::Draw),
            (is_dead, is_dead),
            "{fen}"
        );
    }
    assert_eq!(
        Variant::named("progressive-giveaway").unwrap().game_from_fen("8/8/8/3b4/8/8/8/2B5 w 1").unwrap().outcome(),
        None
    );
}

#[test]
fn a_middle_level_takes_a_free_knight_whatever_the_move_number() {
    let (engine, game) =
        set_up("chess", "rnbqkb1r/pppppppp/8/8/4n3/3P4/PPP1PPPP/RNBQKBNR w KQkq - 0 1", &[("Skill", "10")]);
    for seed in 1..=8 {
        let mut options = engine.options().clone();
        options.seed = seed;
        let report = Engine::new(game.variant(), options).unwrap().search(&game, Purpose::Play, &nodes(20_000), |_| {});
        assert_eq!(best(&report), "d3e4");
    }
}
