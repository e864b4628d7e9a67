//! Endgame tables, and a network from a file.

use std::fs;

use slavina::{Engine, Limits, Options, Purpose, Variant, Verdict};
use tempfile::TempDir;

use crate::{row, rows, run};

/// A draw in chess. In Guschess the pawn can lose a tempo.
const OPPOSITION: &str = "8/4k3/8/4K3/4P3/8/8/8 w - - 0 1";

fn build(variant: &str, ending: &str) -> (TempDir, String) {
    let folder = TempDir::new().unwrap();
    let name = folder.path().display().to_string();
    let (status, out, errors) =
        run(&["tables", "build", &name, "--variant", variant, "--ending", ending, "--json"], "");
    assert_eq!(status, 0, "{errors}");
    assert_eq!(rows(&out).pop().unwrap()["ending"], ending);
    (folder, name)
}

#[test]
fn solve_answers_with_one_node_and_the_search_looks_into_the_tables() {
    for (variant, result) in [("chess", "draw"), ("guschess", "win")] {
        let (_folder, name) = build(variant, "KPvK");
        let solve =
            |fen, nodes| row(&["solve", "--variant", variant, "--tables", &name, "--fen", fen, "--nodes", nodes]);
        assert_eq!(solve(OPPOSITION, "1")["result"], result);
        let after_a_capture = solve("7n/8/8/3k4/8/8/8/K6R w - - 0 1", "5000");
        assert_eq!([&after_a_capture["result"], &after_a_capture["best"]], ["win", "h1h8"]);
        assert_eq!(run(&["tables", "check", &name], "").0, 0);
    }
}

#[test]
fn a_win_is_played_out_within_its_length_and_the_fifty_moves() {
    let endings = [
        ("guschess", "KPvK", OPPOSITION),
        ("guschess", "KRvK", "7K/8/8/8/3k4/8/8/R7 w - - 69 99"),
        ("antichess", "KvR", "8/8/8/8/3K4/8/8/r7 b - - 66 99"),
    ];
    for ((variant, ending, fen), nodes) in endings.into_iter().flat_map(|ending| [(ending, 1), (ending, 3000)]) {
        let (folder, _) = build(variant, ending);
        let mut options = Options::default();
        options.table_path = Some(folder.path().into());
        let mut limits = Limits::default();
        limits.nodes = Some(nodes);
        let mut game = Variant::named(variant).unwrap().game_from_fen(fen).unwrap();
        let mut engine = Engine::new(game.variant(), options).unwrap();
        let winner = game.side();
        let Verdict::Win(plies) = engine.solve(&game, &limits).verdict else { panic!("{fen}") };
        while game.outcome().is_none() {
            let report = engine.search(&game, Purpose::Play, &limits, |_| {});
            game.play_turn(report.best().unwrap()).unwrap();
        }
        assert_eq!(game.outcome().unwrap().winner(), Some(winner), "{game:?}");
        assert!(game.moves().count() <= plies as usize, "{game:?}");
    }
}

#[test]
fn tables_of_another_game_and_damaged_ones_are_refused_by_name() {
    let (folder, name) = build("guschess", "KRvK");
    let refusal = |flags: &[&str]| {
        let (status, out, errors) = run(&[&["solve", "--nodes", "1", "--tables", &name], flags].concat(), "");
        assert_eq!((status, &*out), (2, ""), "{errors}");
        errors
    };
    assert!(refusal(&["--variant", "chess"]).contains("KRvK.table is a table of guschess on classic, not of chess"));
    assert!(refusal(&["--variant", "guschess", "--areas", "wings"]).contains("not of guschess on wings"));
    assert!(refusal(&[]).contains("not for progressive-giveaway"));

    let path = folder.path().join("KRvK.table");
    let mut bytes = fs::read(&path).unwrap();
    bytes[999] ^= 1;
    fs::write(path, bytes).unwrap();
    assert!(refusal(&["--variant", "guschess"]).contains("KRvK.table: bytes 1 to"));
    let (_, out, _) = run(&[], &format!("uci\nsetoption name TablePath value {name}\n"));
    assert!(out.lines().any(|line| line.starts_with("info string") && line.contains("KRvK.table")), "{out}");
}

#[test]
fn the_option_table_path_may_come_before_the_variant() {
    let (_folder, name) = build("guschess", "KPvK");
    let options = format!("setoption name TablePath value {name}\nsetoption name UCI_Variant value guschess");
    let (_, out, _) = run(&[], &format!("uci\n{options}\nposition fen {OPPOSITION}\ngo nodes 1\n"));
    assert!(out.contains("score mate "), "{out}");
}

#[cfg(unix)]
#[test]
fn eval_file_replaces_the_network_of_its_own_game_only() {
    let folder = TempDir::new().unwrap();
    let [samples, network] = ["samples", "new.nnue"].map(|name| folder.path().join(name).display().to_string());
    assert_eq!(run(&["train", "sample", &samples, "200", "--variant", "chess", "--nodes", "20"], "").0, 0);
    assert_eq!(run(&["train", "fit", &samples, "--variant", "chess", "--epochs", "1", "--out", &network], "").0, 0);
    let search = |variant, file: &str| {
        let mut options = Options::default();
        options.set("EvalFile", file).unwrap();
        let mut limits = Limits::default();
        limits.nodes = Some(3000);
        let game = Variant::named(variant).unwrap().new_game();
        Engine::new(game.variant(), options).map(|mut engine| engine.analyse(&game, &limits).lines)
    };
    assert_ne!(search("chess", &network).unwrap(), search("chess", "").unwrap());
    assert_eq!(search("chess", "data/weights/chess.nnue").unwrap(), search("chess", "<empty>").unwrap());
    assert_eq!(search("antichess", &network).unwrap(), search("antichess", "").unwrap());
    assert_eq!(search("progressive-italian", &network).unwrap(), search("progressive-italian", "").unwrap());
    assert!(search("chess", &samples).unwrap_err().to_string().contains("samples"));

    assert_eq!(run(&["train", "sample", &samples, "20", "--variant", "italian", "--nodes", "500", "--force"], "").0, 0);
    let fit = ["train", "fit", &samples, "--variant", "italian", "--epochs", "1", "--out", &network, "--force"];
    assert_eq!(run(&fit, "").0, 0);
    for variant in ["progressive-italian", "progressive-scottish"] {
        assert_ne!(search(variant, &network).unwrap(), search(variant, "").unwrap());
        assert_eq!(search(variant, "data/weights/progressive-chess.nnue").unwrap(), search(variant, "").unwrap());
    }
    assert_eq!(search("chess", &network).unwrap(), search("chess", "").unwrap());
}
