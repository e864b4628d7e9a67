//! What the games of one move a turn share.

use super::*;

const GAMES: [&str; 5] = ["chess", "guschess", "antichess", "giveaway", "suicide"];
const CASTLES: &str = "r3k2r/p6p/8/8/8/8/P6P/R3K2R w KQkq - 3 20";

fn start_of(variant: &str) -> Game {
    Variant::named(variant).unwrap().new_game()
}

#[test]
fn the_engine_answers_with_one_legal_move_under_every_control() {
    for variant in GAMES {
        for limit in ["st 0.1", "sd 2", "level 40 0:01 0|time 50|otim 50", "time -5", "option WholeTurn=1|sd 2|hard"] {
            let replies = run_in(variant, &format!("{limit}|usermove e2e3"));
            let [reply] = &replies[..] else { panic!("{variant}, {limit}: {replies:?}") };
            start_of(variant).play(&reply.replace("move", "e2e3")).unwrap();
        }
    }
}

#[test]
fn a_node_rate_makes_a_game_on_the_clock_repeatable() {
    let game = || run_in("guschess", "level 0 0:10 0|nps 10000|go|go|go|go");
    assert_eq!(game(), game());
}

#[test]
fn setboard_takes_a_plain_fen_and_refuses_an_unplayable_one() {
    for mode in [0, 1] {
        let start = format!("option WholeTurn={mode}|option Series=5|force|setboard {CASTLES}");
        let replies = run_in("chess", &format!("{start}|fen|setboard 8/8/8/8/8/8/8/K7 w - - 0 1"));
        assert_eq!(
            replies,
            [&format!("# fen {CASTLES}"), "tellusererror Illegal position: Black has 0 kings, not one"]
        );
    }
}

#[test]
fn a_null_move_gives_the_turn_away() {
    for variant in GAMES {
        let fen = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR w - - 0 2";
        let replies = run_in(variant, &format!("force|e2e4|usermove @@@@|setboard {fen}|fen"));
        assert_eq!(replies, ["Illegal move (no pass is due): @@@@", &format!("# fen {fen}")]);
    }
}

#[test]
fn with_a_position_from_the_command_line_a_pass_is_answered_by_another() {
    let fen = "4k3/8/8/8/8/8/P7/4K3 w - - 0 1";
    let mut engine = Engine::with(&["--variant", "chess", "--fen", fen]);
    let replies = engine.ask(&format!("force|setboard {fen}|setboard {}|go|fen", fen.replace('w', "b")));
    assert_eq!(replies, [PASS, &format!("# fen {fen}")]);
}

#[test]
fn castling_is_read_in_both_forms_and_sent_as_the_move_of_the_king() {
    for variant in ["chess", "guschess", "giveaway"] {
        for moves in ["e1g1|e8c8", "O-O|O-O-O"] {
            let replies = run_in(variant, &format!("force|setboard {CASTLES}|{moves}|fen"));
            assert_eq!(replies, ["# fen 2kr3r/p6p/8/8/8/8/P6P/R4RK1 w - - 5 21"]);
        }
    }
    assert!(run_in("antichess", &format!("force|setboard {CASTLES}|e1g1"))[0].starts_with("Illegal move"));
    let only_castling_mates = "sd 3|setboard 8/8/8/8/8/8/6R1/k3K2R w K - 0 1|go";
    assert_eq!(run_in("chess", only_castling_mates), ["move e1g1", "1-0 {White mates}"]);
}

#[test]
fn en_passant_in_a_set_up_position_is_an_ordinary_move() {
    assert_eq!(run_in("antichess", "sd 1|setboard 7k/8/8/2Pp4/8/8/8/8 w - d6 0 9|go"), ["move c5d6"]);
}

#[test]
fn only_the_losing_games_promote_to_a_king() {
    for (variant, choice) in GAMES.into_iter().zip(["QRBN", "QRBN", "KQRBN", "KQRBN"]) {
        let replies = run_in(variant, "post|setboard 8/1P6/7k/8/8/8/8/K7 w - - 0 1|force|lift b7|put b8");
        assert_eq!(replies[1..], [format!("choice {choice}")]);
    }
}

#[test]
fn undo_takes_back_one_move_and_remove_two() {
    for mode in [0, 1] {
        let replies = run_in("chess", &format!("option WholeTurn={mode}|post|force|e4|e5|Nf3|Nc6|undo|remove|fen"));
        assert_eq!(replies, ["# fen rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1"]);
    }
}

#[test]
fn every_ending_is_claimed() {
    for (variant, fen, moves, claim) in [
        ("chess", "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", "a1a8", "1-0 {White mates}"),
        ("chess", "7k/8/8/6Q1/8/8/8/K7 w - - 0 1", "g5g6", "1/2-1/2 {Stalemate}"),
        ("chess", "7k/8/8/8/8/8/r7/KB6 w - - 0 1", "a1a2", "1/2-1/2 {Draw by insufficient material}"),
        ("guschess", "7k/8/8/8/8/8/P7/K7 w - - 99 80", "a2a3", "1/2-1/2 {Draw by the fifty-move rule}"),
        ("guschess", "7k/8/8/8/8/8/P7/K7 w - - 0 1", "a3|Kg8|a3a2|Kh8|a3|Kg8|a3a2|Kh8", "1/2-1/2 {Draw by repetition}"),
        ("antichess", "8/8/8/8/8/8/p7/R7 w - - 0 1", "a1a2", "0-1 {Black has no men left}"),
        ("giveaway", "8/8/8/p7/8/P7/8/8 w - - 0 1", "a3a4", "0-1 {Black has no move}"),
        ("suicide", "8/8/8/p7/8/P7/8/8 w - - 0 1", "a3a4", "1/2-1/2 {Stalemate}"),
        ("suicide", "8/8/8/p7/8/P7/8/7R w - - 0 1", "a3a4", "0-1 {Black has fewer men at the stalemate}"),
        ("suicide", "8/8/p7/p7/8/P7/8/8 w - - 0 1", "a3a4", "1-0 {White has fewer men at the stalemate}"),
    ] {
        assert_eq!(run_in(variant, &format!("force|setboard {fen}|{moves}|go")), [claim, claim]);
    }
}

#[test]
fn against_an_engine_a_draw_is_also_claimed_before_the_move_that_brings_it() {
    let start = "sd 2|setboard 7k/8/8/8/8/8/r7/7K w - - 99 80";
    let claim = "1/2-1/2 {Draw by the fifty-move rule}";
    assert_eq!(run_in("chess", &format!("{start}|computer|go")), ["offer draw", "move h1g1", claim]);
    assert_eq!(run_in("chess", &format!("{start}|go")), ["move h1g1", claim]);
}

#[test]
fn a_draw_that_is_passed_over_can_be_agreed_analysed_and_played_on() {
    let repeated = "sd 1|force|Nf3|Nf6|Ng1|Ng8|Nf3|Nf6|Ng1|Ng8";
    assert_eq!(run_in("chess", "draw"), [""; 0]);
    assert_eq!(run_in("chess", &format!("{repeated}|draw"))[1..], ["offer draw"]);
    assert!(run_in("chess", &format!("{repeated}|e4|go"))[1].starts_with("move "));
    let analysis = run_in("chess", &format!("{repeated}|analyze"));
    start_of("chess").play(thinking(analysis.last().unwrap()).1[0]).unwrap();
}

#[test]
fn thinking_lines_hints_and_the_extension_speak_of_single_moves() {
    let mate = "setboard 6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1";
    let replies = run_in("chess", &format!("sd 3|post|{mate}|hint|perft 1|go"));
    assert_eq!(replies[..2], ["Hint: a1a8", "# perft 1 15"]);
    assert_eq!(thinking(&replies[replies.len() - 3]), (100_001, vec!["Ra8#"]));
}

#[test]
fn an_only_move_is_scored_as_lost_at_any_depth_and_skill() {
    let set_up = "post|setboard 3r2k1/1p6/3P3q/8/P3Q3/1R2b1P1/5rK1/R6B w - - 1 39";
    for limit in ["level 0 1000 0", "sd 1", "option Skill=2"] {
        let replies = run_in("chess", &format!("{limit}|{set_up}|go"));
        assert_eq!(thinking(&replies[replies.len() - 2]), (-100_001, vec!["Kg1", "Qh2#"]), "{limit}");
    }
}
