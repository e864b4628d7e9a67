//! What comes with the program: completions, man pages, and the files for XBoard and WinBoard.

use std::fs;

use crate::run;

/// The commands that `--help` lists.
fn commands() -> Vec<String> {
    let help = run(&["--help"], "").1;
    let lines = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let names: Vec<String> = lines.map(|line| line.split_whitespace().next().unwrap().into()).collect();
    assert!(names.len() > 15, "{help}");
    names.into_iter().filter(|name| name != "help").collect()
}

#[test]
fn every_shell_completes_every_command() {
    let commands = commands();
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let (status, script, _) = run(&["completions", shell], "");
        assert!(status == 0 && script.contains("wins-only"), "{shell}");
        assert!(commands.iter().all(|command| script.contains(command)), "{shell}");
    }
    assert_eq!(run(&["completions", "dos"], "").0, 2);
}

#[test]
fn every_command_has_a_man_page() {
    let folder = tempfile::tempdir().unwrap();
    let pages = folder.path().join("man1");
    assert_eq!(run(&["man", pages.to_str().unwrap()], "").0, 0);
    let read = |name: &str| fs::read_to_string(pages.join(format!("{name}.1"))).expect(name);
    assert_eq!(read("slavina"), run(&["man"], "").1);
    for command in commands().into_iter().chain(["units-merge".into()]) {
        assert!(read(&format!("slavina-{command}")).contains(&format!(".TH slavina-{command} 1")), "{command}");
    }
}

#[test]
fn unregister_undoes_register_and_leaves_other_engines() {
    let folder = tempfile::tempdir().unwrap();
    let other = folder.path().join("other.eng");
    let ours = folder.path().join("slavina.eng");
    fs::write(&other, "").unwrap();
    let call = |command| run(&[command, "--folder", folder.path().to_str().unwrap()], "").0;
    assert_eq!([call("register"), call("register")], [0, 0]);
    let text = fs::read_to_string(&ours).unwrap();
    let [version, program, games] = text.lines().collect::<Vec<_>>()[..] else { panic!("{text}") };
    assert!(version == "plugin spec 0.0" && program.contains("slavina"), "{text}");
    assert!(games.starts_with("progressive-anti,guschess,chess,"), "{text}");
    assert_eq!([call("unregister"), call("unregister")], [0, 0]);
    assert!(other.exists() && !ours.exists());

    let (status, _, errors) = run(&["register", "--folder", other.to_str().unwrap()], "");
    assert!(status == 2 && errors.contains("cannot make the folder"), "{errors}");
}

#[test]
fn winboard_gets_settings_for_every_game_and_the_walls_of_the_layout() {
    let folder = tempfile::tempdir().unwrap();
    let read = |name: &str| fs::read(folder.path().join(name)).unwrap();
    let write = |areas| assert_eq!(run(&["winboard", folder.path().to_str().unwrap(), "--areas", areas], "").0, 0);
    write("classic");
    assert!(run(&["winboard", folder.path().to_str().unwrap()], "").1.contains("winboard @\""));
    let classic = read("guschess.bmp");
    write("a4-b5");
    assert!(classic.starts_with(b"BM") && classic != read("guschess.bmp"));
    for variant in slavina::Variant::all() {
        let text = String::from_utf8(read(&format!("{}.ini", variant.name()))).unwrap();
        assert!(text.contains(&format!("--variant {} ", variant.name())) && text.contains("-testLegality {false}\n"));
        for of_guschess in ["--areas \"a4-b5\"", "guschess.bmp}\n"] {
            assert_eq!(text.contains(of_guschess), variant.name() == "guschess", "{text}");
        }
    }
}
