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
    let (status, _, errors) = run(&["train", "fit", file, "--from", file], "");
    assert!(status == 2 && errors.contains("samples.txt: it is not a whole file of weights"), "{errors}");

    fs::write(file, "shopping\nlist").unwrap();
    let (status, _, errors) = sample(1);
    assert!(status == 2 && errors.contains("samples.txt exists, and is left as it is: line 1"), "{errors}");
    assert_eq!(fs::read_to_string(file).unwrap(), "shopping\nlist");
}

#[test]
fn samples_of_the_first_release_are_added_to_and_fitted() {
    let folder = tempfile::tempdir().unwrap();
    for (variant, old) in [
        ("guschess", include_str!("../cases/chess-samples-1.txt")),
        ("antichess", include_str!("../cases/antichess-samples-1.txt")),
    ] {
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
        assert!(new.starts_with(b"slavina network 1\n") && new.len() == old.len() && new != old);
    }
}

#[test]
fn a_bad_call_of_train_names_its_cause_and_changes_no_file() {
    let (folder, samples) = (tempfile::tempdir().unwrap(), include_str!("../cases/chess-samples-1.txt"));
    fs::write(folder.path().join("good"), samples).unwrap();
    fs::write(folder.path().join("bad"), format!("{samples}nonsense\n")).unwrap();
    for (call, expected, message) in [
        ("fit good bad --variant chess", 1, "bad: line 22 is not a sample"),
        ("fit good --variant antichess", 1, "good: line 1 is not"),
        ("fit good --variant chess --out good", 2, "good exists, and is left as it is"),
        ("fit good --variant chess --checkpoint good", 2, "good exists, and is left as it is"),
        ("fit good --variant chess --from good", 2, "cannot use good: line 1"),
        ("fit good --epochs 3", 2, "do not apply to progressive-giveaway"),
        ("fit good --variant progressive-italian --from good", 2, "does not apply to progressive-italian"),
        ("sample new 1 --variant chess --random-areas", 2, "needs --variant guschess"),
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
