//! `train`: samples, fits and tuning.

use std::fs;

use tempfile::TempDir;

use super::run;

/// The exit status, output and errors of `slavina train` in a folder.
fn train(folder: &TempDir, call: &str) -> (i32, String, String) {
    let (status, out, errors) = super::limits::shell(folder.path(), &format!("\"$0\" train {call}"));
    (status.unwrap(), out, errors)
}

#[test]
fn training_resumes_after_a_cut_line_and_leaves_a_foreign_file_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("samples.txt");
    let file = path.to_str().unwrap();
    let sample = |count: usize| run(&["train", "sample", file, &count.to_string(), "--nodes", "2000"], "");
    assert_eq!(sample(1).0, 0);
    let first = fs::read_to_string(file).unwrap();
    fs::write(file, format!("{first}rnbqk")).unwrap();
    assert_eq!(sample(first.lines().count()).0, 0);
    let second = fs::read_to_string(file).unwrap();
    assert!(second.starts_with(&first) && second.len() > first.len());

    let (status, weights, _) = run(&["train", "fit", file], "");
    assert_eq!(
        (status, weights.lines().count()),
        (0, include_str!("../../data/weights/progressive-giveaway.txt").lines().count())
    );

    let built_in = concat!(env!("CARGO_MANIFEST_DIR"), "/data/weights/progressive-giveaway.txt");
    let (status, refitted, _) = run(&["train", "fit", file, "--from", built_in], "");
    let old = fs::read_to_string(built_in).unwrap();
    let unmoved = |new: &str| new.lines().zip(old.lines()).filter(|(new, old)| new == old).count();
    assert!(status == 0 && refitted != old && unmoved(&refitted) > 100 && unmoved(&weights) == 1);
    let saved_again = folder.path().join("notepad.txt");
    fs::write(&saved_again, format!("\u{feff}{}", old.replace('\n', "\r\n"))).unwrap();
    assert_eq!(train(&folder, "fit samples.txt --from notepad.txt --out notepad.txt").0, 0);
    assert!(fs::read_to_string(saved_again).unwrap() == refitted);
    let (status, _, errors) = run(&["train", "fit", file, "--from", file], "");
    assert!(status == 2 && errors.contains("samples.txt: it is not a whole file of weights"), "{errors}");

    fs::write(file, "shopping\nlist").unwrap();
    let (status, _, errors) = sample(1);
    assert!(status == 2 && errors.contains("samples.txt exists, and is left as it is: line 1"), "{errors}");
    assert_eq!(fs::read_to_string(file).unwrap(), "shopping\nlist");
}

#[test]
fn samples_of_the_first_release_are_added_to_and_fitted() {
    for (variant, old) in [
        ("guschess", include_str!("../cases/chess-samples-1.txt")),
        ("antichess", include_str!("../cases/antichess-samples-1.txt")),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let train = |rest: &str| train(&folder, &format!("{rest} --variant {variant}"));
        let samples = || fs::read_to_string(folder.path().join("samples")).unwrap();
        fs::write(folder.path().join("samples"), old).unwrap();
        let (status, _, errors) = train("fit samples --epochs 1 > old.nnue");
        assert!(
            status == 0 && errors.starts_with("epoch 1 of 1: loss 0.") && errors.contains("held out 0."),
            "{errors}"
        );
        assert_eq!((train("sample samples 20").0, &samples()[..]), (0, old));
        assert_eq!(train("sample samples 21 --nodes 10").0, 0);
        assert!(samples().starts_with(&old.replacen("samples 1", "samples 2", 1)) && samples().len() > 2 * old.len());
        assert_eq!(train("fit samples samples --from old.nnue --out new.nnue").0, 0);
        let [old, new] = ["old.nnue", "new.nnue"].map(|name| fs::read(folder.path().join(name)).unwrap());
        assert!(new.starts_with(b"slavina network 2\n") && new.len() == old.len() && new != old);
    }
}

#[test]
fn a_bad_call_of_train_names_its_cause_and_changes_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let samples = include_str!("../cases/chess-samples-1.txt");
    fs::write(folder.path().join("good"), samples).unwrap();
    fs::write(folder.path().join("bad"), format!("{samples}nonsense\n")).unwrap();
    for (call, expected, message) in [
        ("fit good bad --variant chess", 1, "bad: line 22 is not a sample"),
        ("fit good --variant antichess", 1, "good: line 1 is not"),
        ("fit good --variant chess --out good", 2, "good exists, and is left as it is"),
        ("fit good --variant chess --checkpoint good", 2, "good exists, and is left as it is"),
        ("fit good --variant chess --from good", 2, "cannot use good: line 1"),
        ("fit good --variant chess --out new --checkpoint ./new", 2, "name the same file"),
        ("fit good --variant chess --units 200", 2, "--units: this network needs a multiple of 128 units, from 128"),
        ("fit good --variant chess --units 2048", 2, "to 1024"),
        ("fit good --variant chess --lambda 1.5", 2, "--lambda: lambda must be from 0 to 1"),
        ("fit good --variant chess --lambda NaN", 2, "--lambda: lambda must be from 0 to 1"),
        ("fit good --out good", 2, "good exists, and is left as it is"),
        ("sample new 1 --variant chess --random-areas", 2, "needs --variant guschess"),
        ("sample new 1 --network good", 2, "--network: Progressive Giveaway cannot be played"),
        ("sample new 1 --variant chess --network good", 2, "cannot use good: line 1"),
        ("tune new 1", 2, "needs --variant chess"),
        ("tune good 1 --variant chess", 2, "good exists, and is left as it is"),
    ] {
        let (status, out, errors) = train(&folder, call);
        assert!(status == expected && out.is_empty() && errors.contains(message), "{call}: {status} {errors}");
    }
    assert_eq!(fs::read_to_string(folder.path().join("good")).unwrap(), samples);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

#[test]
fn sampling_from_a_game_that_is_over_ends_with_an_error() {
    let folder = tempfile::tempdir().unwrap();
    for (variant, fen) in [("chess", "7k/6Q1/6K1/8/8/8/8/8 b - - 0 1"), ("antichess", "7k/8/8/8/8/8/8/8 w - - 0 1")] {
        let (status, _, errors) = train(&folder, &format!("sample {variant} 9 --variant {variant} --fen '{fen}'"));
        assert!(status == 2 && errors.contains("give no samples"), "{status} {errors}");
    }
}

#[test]
fn random_areas_give_each_game_its_own_layout() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(train(&folder, "sample out 1 --variant guschess --random-areas --nodes 1").0, 0);
    let samples = fs::read_to_string(folder.path().join("out")).unwrap();
    let layouts: std::collections::HashSet<_> = samples.lines().filter_map(|line| line.split(';').nth(1)).collect();
    assert!(layouts.len() > 50, "{layouts:?}");
}

#[test]
fn tuning_goes_on_from_its_file_and_prints_what_can_be_built_in() {
    let folder = tempfile::tempdir().unwrap();
    let tune = |pairs| train(&folder, &format!("tune log {pairs} --variant chess --time 0 --threads 1"));
    let built_in = include_str!("../../data/weights/chess-search.txt");
    assert_eq!(tune(0).1, built_in);
    let antichess = |pairs| train(&folder, &format!("tune anti {pairs} --variant antichess --time 0"));
    assert_eq!((&antichess(0).1[..], antichess(1).0), (include_str!("../../data/weights/antichess-search.txt"), 0));
    let parameters = built_in.lines().count() - 1;
    fs::write(folder.path().join("log"), format!("slavina spsa 1\n4{}\n5 7", " 77.2".repeat(parameters))).unwrap();
    assert_eq!(tune(4).1.matches(" 77\n").count(), parameters);
    assert_eq!(tune(9).0, 0);
    let log = fs::read_to_string(folder.path().join("log")).unwrap();
    assert_eq!(log.lines().map(|line| line.split(' ').next().unwrap()).collect::<Vec<_>>(), ["slavina", "4", "8", "9"]);
}

#[test]
fn the_log_of_another_variant_is_not_resumed() {
    let folder = tempfile::tempdir().unwrap();
    let tune = |rest: &str| train(&folder, &format!("tune log --time 0 --threads 1 --variant {rest}"));
    let log = || fs::read_to_string(folder.path().join("log")).unwrap();
    let assert_refused = |variant: &str, reason: &str| {
        let before = log();
        let (status, _, errors) = tune(&format!("{variant} 2"));
        assert!(status == 2 && errors.contains(reason) && log() == before, "{errors}");
    };
    assert_eq!(tune("chess 1").0, 0);
    assert_refused("antichess", "it tunes chess, not antichess");
    assert_refused("guschess", "it tunes chess, not guschess");

    let version_1 = log().replace("spsa 2", "spsa 1").replace(" chess", "");
    fs::write(folder.path().join("log"), &version_1).unwrap();
    assert_refused("antichess", "it tunes chess or guschess, not antichess");
    assert_eq!(tune("guschess 2").0, 0);
    assert!(log().starts_with(&version_1.replace("spsa 1", "spsa 2")) && log().ends_with(" guschess\n"));

    assert_eq!(tune("antichess 1 --force").0, 0);
    assert_eq!(log().lines().count(), 2);
    assert_refused("chess", "it tunes antichess, not chess");

    let released = "4 26 26 302 18 34 67 32 105 74 1940 48 77 179 20 23 200 420 1365 807 426 703 910 900 213 171 171 47 53 56 130 90";
    fs::write(folder.path().join("log"), format!("slavina spsa 1\n{released}\n")).unwrap();
    assert_refused("chess", "it tunes antichess, not chess");
    assert_eq!(tune("antichess 4").0, 0);
}

#[test]
fn no_file_of_another_game_is_replaced_or_used() {
    const SERIES_SAMPLE: &str = "4k3/8/8/8/8/8/4P3/R3K3 w - - 0 3 ; none ; 300 ; 1\n";
    const COST_SAMPLE: &str = "7k/8/8/8/8/8/4P3/R7 w - - 0 3 ;  ; mover ; 5000 ; 0\n";
    let games = [
        ("chess", include_str!("../cases/chess-samples-1.txt").into()),
        ("antichess", include_str!("../cases/antichess-samples-1.txt").into()),
        ("italian", format!("slavina progressive chess samples 1\n{}", SERIES_SAMPLE.repeat(4))),
        ("progressive-giveaway", format!("slavina samples 2\n{}", COST_SAMPLE.repeat(4))),
    ];
    let folder = tempfile::tempdir().unwrap();
    let fit = |game, rest: &str| train(&folder, &format!("fit {game}.samples --variant {game} --epochs 1 {rest}"));
    let files =
        |game| ["samples", "out", "state"].map(|kind| fs::read(folder.path().join(format!("{game}.{kind}"))).unwrap());
    for (game, samples) in &games {
        fs::write(folder.path().join(format!("{game}.samples")), samples).unwrap();
        let call = format!("--out {game}.out --checkpoint {game}.state");
        let (status, _, errors) = fit(game, &call);
        assert!(status == 0 && errors.starts_with("epoch 1 of 1"), "{game}: {errors}");
        let first = files(game);
        // The checkpoint leaves no epoch to do, and the game's own weights may be replaced.
        assert_eq!(fit(game, &call), (0, String::new(), String::new()));
        assert!(files(game) == first, "{game}");
    }
    for (other, _) in &games {
        let before = files(other);
        for (game, _) in games.iter().filter(|(game, _)| game != other) {
            for flag in
                [format!("--out {other}.out"), format!("--checkpoint {other}.state"), format!("--from {other}.out")]
            {
                let (status, _, errors) = fit(game, &flag);
                assert!(status == 2 && errors.contains(&format!("{other}.")), "{game} {flag}: {errors}");
            }
            assert_eq!(train(&folder, &format!("sample {other}.samples 99 --variant {game}")).0, 2);
        }
        assert!(files(other) == before, "{other}");
    }
    assert_eq!(fit(&"chess", "--out antichess.out --force").0, 0);
    assert!(files(&"antichess")[1] == files(&"chess")[1]);
}

#[test]
fn a_checkpoint_names_its_fit_as_the_first_release_did() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("samples"), include_str!("../cases/chess-samples-1.txt")).unwrap();
    assert_eq!(train(&folder, "fit samples --variant chess --epochs 2 --checkpoint state --out net").0, 0);
    let state = fs::read(folder.path().join("state")).unwrap();
    let head = b"slavina fit 1\nfit c3783af18b4c968e\nepochs 2\n";
    assert!(state.starts_with(head));

    // That release had no rows for the facts. A row has three numbers for each unit in a checkpoint, and one in a network.
    let without_facts = |body: &[u8], row: usize| [&body[..1536 * row], &body[2048 * row..2066 * row]].concat();
    let old = [&head[..], &without_facts(&state[head.len()..], 128 * 12)].concat();
    let mut sum = flate2::Crc::new();
    sum.update(&old);
    fs::write(folder.path().join("old"), [old, format!("\nchecksum {:08x}\n", sum.sum()).into()].concat()).unwrap();
    let (status, _, errors) = train(&folder, "fit samples --variant chess --epochs 2 --checkpoint old --out resumed");
    assert_eq!((status, &errors[..]), (0, ""));
    let [whole, resumed] = ["net", "resumed"].map(|name| {
        let file = fs::read(folder.path().join(name)).unwrap();
        without_facts(file.splitn(4, |&byte| byte == b'\n').last().unwrap(), 128 * 2)
    });
    assert!(whole == resumed);
}

#[test]
fn a_network_can_be_widened_but_not_narrowed() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("samples"), include_str!("../cases/chess-samples-1.txt")).unwrap();
    let fit = |flags: &str| train(&folder, &format!("fit samples --variant chess --epochs 1 {flags}"));
    for (flags, units) in [("", 128), ("--from net --units 384", 384), ("--from net", 384)] {
        assert_eq!(fit(&format!("--out net {flags}")).0, 0);
        let head = format!("slavina network 2\ninputs chess\nshape 2066x{units}\n");
        assert!(fs::read(folder.path().join("net")).unwrap().starts_with(head.as_bytes()));
    }
    let (status, _, errors) = fit("--out net --from net --units 256");
    assert!(status == 2 && errors.contains("from 384 to 1024"), "{errors}");
}
