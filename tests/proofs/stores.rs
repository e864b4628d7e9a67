//! Stores: `verify`, `pack`, `join` and `--book`.

use std::collections::HashSet;

use serde_json::{Value, json};
use slavina::Color;

use crate::referee::{game, lines_of, referee};
use crate::{Desk, MORI_FORZONI, after, bounds, rows, stored};

const WIN: &[u8] = include_bytes!("../cases/win-1.proof");
const DRAW: &[u8] = include_bytes!("../cases/draw-1.proof");

/// A file of version 1 with another text in its head, and a checksum that fits.
fn forged(proof: &[u8], old: &str, new: &str) -> Vec<u8> {
    let place = proof.windows(old.len()).position(|bytes| bytes == old.as_bytes()).unwrap();
    let bytes = [&proof[..place], new.as_bytes(), &proof[place + old.len()..proof.len() - 19]].concat();
    let mut sum = flate2::Crc::new();
    sum.update(&bytes);
    [bytes, format!("\nchecksum {:08x}\n", sum.sum()).into()].concat()
}

/// What the store alone says of a position, with no time to search.
fn recall(desk: &Desk, store: &str, position: &[&str]) -> Value {
    desk.row(&[&["solve", "--book", store, "--nodes", "1"], position].concat())
}

/// The store `both`, where the loss after 1. d4 2. g6 h6 rests on the file that is returned.
fn resting(desk: &Desk) -> String {
    desk.row(&["prove", "both", "--moves", "d4 g6 h6 Bxh6 Bxf8 Bxe7"]);
    desk.row(&["pack", "both"]);
    let (premise, _) = desk.files("both").pop_first().unwrap();
    desk.row(&["prove", "both", "--moves", "d4 g6 h6"]);
    format!("both/{premise}")
}

#[test]
fn pack_makes_one_file_of_many_with_the_same_claims_and_leaves_other_files_alone() {
    let desk = Desk::new();
    for (name, bytes) in [("d4.proof", WIN), ("draw.proof", DRAW), ("again.proof", DRAW)] {
        desk.write(&format!("store/{name}"), bytes);
    }
    desk.write("store/plan", include_bytes!("../cases/split-1.plan"));
    desk.write("store/1.unit", include_bytes!("../cases/split-1.unit"));
    desk.write("store/1.checkpoint", include_bytes!("../cases/win-1.checkpoint"));
    desk.write("store/keep.txt", "\u{feff}d4.proof \r\n");
    desk.row(&["prove", "store", "--moves", "h3"]);
    let claims = desk.claims("store");
    assert_eq!(claims[MORI_FORZONI], ["draw"; 3]);

    assert_eq!(desk.row(&["pack", "store"])["written"].as_array().unwrap().len(), 1);
    let files = desk.files("store");
    assert!(files.len() == 6 && files["d4.proof"] == WIN, "{:?}", files.keys());
    assert_eq!(desk.claims("store"), claims);
    desk.row(&["pack", "store"]);
    assert_eq!(desk.files("store"), files);
}

#[test]
fn pack_leaves_hidden_files_and_the_folders_below_and_does_not_count_on_them() {
    let desk = Desk::new();
    let others = ["store/.hidden.proof", "store/.git/old.proof", "store/other/d4.proof"];
    for name in others.iter().chain(&["store/d4.proof"]) {
        desk.write(name, WIN);
    }
    desk.write("store/._d4.proof", b"\0\x05\x16\x07\0\x02\0\0Mac OS X");
    let packed = desk.row(&["pack", "store"]);
    assert_eq!(packed["removed"], 1);
    assert!(others.iter().all(|name| desk.read(name) == WIN));
    assert_eq!(desk.row(&["verify", packed["written"][0].as_str().unwrap()])["result"], "win");
}

#[cfg(unix)]
#[test]
fn pack_leaves_links_and_what_they_lead_to() {
    use std::os::unix::fs::symlink;
    let desk = Desk::new();
    desk.write("store/d4.proof", WIN);
    let packed = desk.row(&["pack", "store"])["written"][0].as_str().unwrap().to_owned();
    desk.write("store/annex/content.proof", desk.read(&packed));
    std::fs::remove_file(desk.path(&packed)).unwrap();
    symlink("annex/content.proof", desk.path(&packed)).unwrap();
    desk.write("store/target.proof", DRAW);
    desk.write("store/far.proof", DRAW);
    desk.write("store/keep.txt", "./link.proof\n../outside\n");
    symlink("target.proof", desk.path("store/link.proof")).unwrap();
    symlink("store/far.proof", desk.path("outside")).unwrap();

    let files = desk.files("store");
    assert_eq!(desk.row(&["pack", "store"])["removed"], 0);
    assert_eq!(desk.files("store"), files);
    assert_eq!(desk.claims("store").len(), 2);
}

#[cfg(unix)]
#[test]
fn a_linked_folder_counts_and_a_dangling_link_is_named() {
    use std::os::unix::fs::symlink;
    let desk = Desk::new();
    desk.write("elsewhere/d4.proof", WIN);
    desk.write("sent/draw.proof", DRAW);
    symlink("../elsewhere", desk.path("sent/linked")).unwrap();
    symlink(".", desk.path("sent/circle")).unwrap();
    assert_eq!(desk.row(&["join", "mine", "sent"])["proofs"], 2);

    symlink("unmounted", desk.path("sent/disk")).unwrap();
    let (status, _, errors) = desk.run(&["verify", "sent"]);
    assert!(status == 0 && errors.contains("sent/disk is passed over"), "{errors}");
    symlink("nowhere", desk.path("sent/lost.proof")).unwrap();
    for call in [&["verify", "sent"][..], &["pack", "sent"], &["join", "mine", "sent"]] {
        let (status, out, _) = desk.run(call);
        assert!(status == 1 && out.contains("sent/lost.proof: not checked: it is a link to nowhere"), "{out}");
    }
}

#[test]
fn verify_passes_only_if_all_is_valid_and_the_expected_result_is_proven() {
    let desk = Desk::new();
    desk.write("store/draw.proof", DRAW);
    desk.row(&["solve", "--moves", "b3 c5 c4", "--proof", "store/lost.proof"]);
    let expect =
        |store, result, position: &[&str]| desk.run(&[&["verify", store, "--expect", result], position].concat());
    let inside = after("b3 c5 c4 bxc4 Bb2 Bxg7").fen();
    for (position, result) in [
        (&["--fen", MORI_FORZONI][..], "draw"),
        (&["--moves", "b3 c5 c4"], "loss"),
        (&["--moves", "b3 c5 c4 bxc4"], "loss"),
        (&["--moves", "b3"], "win"),
        (&["--moves", "b3 c5"], "win"),
        (&["--fen", &inside], "win"),
        (&["--moves", "b3 c6"], "unknown"),
        (&[], "unknown"),
    ] {
        for expected in ["win", "draw", "loss"] {
            assert_eq!(expect("store", expected, position).0, i32::from(expected != result), "{position:?} {expected}");
        }
    }
    assert!(desk.run(&["verify", "store"]).1.ends_with("\nResult: nothing is proven of the start position\n"));
    assert!(expect("store", "win", &["--moves", "b3"]).1.contains("\nResult: Black wins in "));

    assert_eq!(desk.rows(&["verify", "store"]).len(), 2);
    let last = desk.rows(&["verify", "store", "--moves", "b3", "--expect", "win"]).remove(2);
    assert_eq!(bounds(&last), ["win"; 3]);
    assert_eq!([&last["summary"], &last["passed"], &last["valid"]], [true; 3]);

    std::fs::create_dir(desk.path("empty")).unwrap();
    assert_eq!(expect("empty", "win", &[]).0, 1);
    desk.write("store/lie.proof", forged(WIN, "result win", "result loss"));
    assert_eq!(expect("store", "win", &["--moves", "b3"]).0, 1);
    let (_, out, _) = expect("store", "loss", &["--moves", "d4"]);
    assert!(out.contains("Result: nothing is proven"), "{out}");
}

#[test]
fn a_pack_of_version_2_still_opens() {
    let claims = Desk::new().claims(&stored("tests/cases/store-2.proof"));
    assert_eq!([&claims[&after("d4 g6 h6").fen()], &claims[MORI_FORZONI]], [&["loss"; 3], &["draw"; 3]]);
}

#[test]
fn a_damaged_or_missing_file_is_named_and_spoils_only_what_rests_on_it() {
    let desk = Desk::new();
    let premise = resting(&desk);
    desk.write("both/draw.proof", DRAW);
    assert_eq!(recall(&desk, "both", &["--moves", "d4 g6 h6"])["result"], "loss");
    desk.write(&premise, &desk.read(&premise)[..150]);

    let (status, out, _) = desk.run(&["verify", "both", "--json"]);
    let (valid, not): (Vec<_>, Vec<_>) = rows(&out).into_iter().partition(|row| row["valid"] == true);
    assert!(status == 1 && valid.iter().any(|row| row["fen"] == MORI_FORZONI), "{out}");
    assert!(
        not.iter().any(|row| row["file"] == premise) && not.iter().any(|row| row["fen"] == after("d4 g6 h6").fen())
    );
    assert!(not.iter().all(|row| bounds(row) == ["unknown", "loss", "win"]));
    assert_eq!(recall(&desk, "both", &["--moves", "d4 g6 h6"])["result"], "unknown");
    assert_eq!(recall(&desk, "both", &["--fen", MORI_FORZONI])["result"], "draw");

    let files = desk.files("both");
    let (status, out, _) = desk.run(&["pack", "both"]);
    assert!(status == 1 && out.contains(&premise) && desk.files("both") == files, "{out}");
}

#[test]
fn a_large_file_is_read_when_it_is_needed_and_its_damage_is_found_then() {
    let desk = Desk::new();
    desk.write("store/c3.proof", std::fs::read(stored("proofs/c3.proof")).unwrap());
    desk.write("store/d4.proof", WIN);
    desk.row(&["pack", "store"]);
    let (name, mut bytes) = desk.files("store").pop_first().unwrap();
    assert_eq!(recall(&desk, "store", &["--moves", "d4"])["result"], "win");
    bytes[100_000] ^= 1;
    desk.write(&format!("store/{name}"), bytes);
    let (_, out, errors) =
        desk.run(&["solve", "--book", "store", "--no-book", "--nodes", "1", "--json", "--moves", "d4"]);
    assert!(rows(&out)[0]["result"] == "unknown" && errors.contains(&name) && errors.contains("checksum"), "{errors}");
}

#[test]
fn a_forged_proof_is_never_believed() {
    let desk = Desk::new();
    desk.write("lie/a3.proof", forged(WIN, "8/8/3P4/8/PPP1PPPP", "8/8/8/P7/1PPPPPPP"));
    desk.write("lie/d4.proof", forged(WIN, "result win", "result loss"));
    for moves in ["a3", "d4"] {
        let (_, out, errors) =
            desk.run(&["solve", "--book", "lie", "--no-book", "--nodes", "1", "--json", "--moves", moves]);
        assert!(rows(&out)[0]["result"] == "unknown" && errors.contains(&format!("{moves}.proof is not valid")));
        assert_eq!(desk.row(&["book", "--book", "lie", "--moves", moves])["result"], "unknown");
        assert_eq!(desk.row(&["prove", "lie", "--moves", moves, "--nodes", "1"])["result"], "unknown");
        assert_eq!(desk.run(&["verify", "lie", "--export", "--moves", moves]).0, 1);
    }
    assert_eq!(desk.row(&["prove", "lie", "--moves", "d4"])["result"], "win");
}

#[test]
fn join_takes_in_what_is_valid_and_new() {
    let desk = Desk::new();
    let premise = resting(&desk);
    std::fs::create_dir(desk.path("mine")).unwrap();
    std::fs::rename(desk.path(&premise), desk.path("mine/premise.proof")).unwrap();
    desk.write("lie.proof", forged(WIN, "result win", "result loss"));
    let (status, out, errors) = desk.run(&["join", "mine", "both", "lie.proof"]);
    assert!(status == 1 && out.contains("Refused  lie.proof") && errors.contains("lie.proof"), "{out}");
    let claims = desk.claims("mine");
    assert!(claims[&after("d4 g6 h6").fen()] == ["loss"; 3] && !claims.contains_key(&after("d4").fen()));
    assert_eq!(desk.row(&["join", "mine", "both"])["written"], json!([]));
}

#[test]
fn a_store_is_a_book_for_its_claims_for_what_lies_inside_them_and_for_the_turn_before() {
    let desk = Desk::new();
    desk.write("store/draw.proof", DRAW);
    desk.row(&["solve", "--moves", "b3 c5 c4", "--proof", "store/lost.proof"]);
    let inside = after("b3 c5 c4 bxc4 Bb2 Bxg7").fen();
    for (position, result) in [
        (["--fen", MORI_FORZONI], "draw"),
        (["--moves", "b3 c5 c4"], "loss"),
        (["--moves", "b3"], "win"),
        (["--moves", "b3 c5"], "win"),
        (["--moves", "b3 c5 c4 bxc4 Bb2 Bxg7"], "win"),
        (["--fen", &inside], "win"),
    ] {
        assert_eq!(bounds(&recall(&desk, "store", &position)), [result; 3], "{position:?}");
        assert_eq!(bounds(&desk.row(&[&["book", "--book", "store"], &position[..]].concat())), [result; 3]);
    }
    // What is saved from a book holds without it.
    desk.row(&["solve", "--book", "store", "--moves", "b3", "--nodes", "1", "--proof", "out"]);
    assert_eq!(desk.row(&["verify", "out"])["result"], "win");
    assert_eq!(recall(&desk, "store", &["--moves", "e4"])["result"], "unknown");
    assert_eq!(desk.run(&["solve", "--book", "nowhere"]).0, 2);
}

#[test]
fn the_engine_and_units_use_a_store() {
    let desk = Desk::new();
    desk.write("store/d4.proof", WIN);
    let mut engine = assert_cmd::cargo::cargo_bin_cmd!();
    engine.current_dir(&desk.0).args(["--variant", "progressive-giveaway", "--no-book", "--book", "store"]);
    let said = engine.write_stdin("xboard\nforce\nusermove d2d4\nbk\n").output().unwrap().stdout;
    assert!(String::from_utf8(said).unwrap().contains(" wins: "));

    desk.row(&["units", "split", "work"]);
    let solve =
        |unit| desk.row(&["units", "solve", &format!("work/{unit:06}.unit"), "--nodes", "1", "--book", "store"]);
    let solved: Vec<_> =
        (1..=20).map(solve).filter(|row| row["result"] == "win").map(|row| row["fen"].clone()).collect();
    assert_eq!(solved, [after("d4").fen()]);
}

#[test]
fn a_strategy_is_exported_across_the_proofs_that_it_rests_on() {
    let desk = Desk::new();
    resting(&desk);
    for moves in ["d4", "d4 g6 h6", "d4 g6 h6 Bxh6", "d4 g6 h6 Bxh6 Bxf8 Bxe7"] {
        let (status, export, errors) = desk.run(&["verify", "both", "--export", "--moves", moves]);
        let start = after(moves);
        let mut used = HashSet::new();
        referee(
            &mut game(&start.fen(), &start.series_moves().to_string()),
            Color::Black,
            false,
            &lines_of(&export),
            &mut used,
        );
        assert_eq!((status, used.len()), (0, export.lines().count()), "{errors}");
    }
    let (status, _, errors) = desk.run(&["verify", "both", "--export", "--moves", "a3"]);
    assert!(status == 1 && errors.contains("no valid proof says anything"), "{errors}");
}
