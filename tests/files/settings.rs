//! `settings.toml`: parsing, error messages, and saves that preserve the player's edits.

use std::sync::Barrier;
use std::{fs, thread};

use dino_run::internal::model::{Control, Language, Settings, Size, Volume};
use dino_run::internal::storage::{SettingsFile, parse_settings};
use proptest::prelude::*;
use tempfile::TempDir;

use crate::common::create_proptest_config;
use crate::create_text_variants;

const SETTINGS_FILE_TEXT: &str = "music = 3\neffects = 10\nmuted = true\nslow_mode = true\nwarning_tones = true\nlanguage = \"zh\"\n";

fn create_sample_settings() -> Settings {
    let (music, effects) = (Volume::from_clamped(3), Volume::from_clamped(10));
    Settings {
        music,
        effects,
        muted: true,
        slow_mode: true,
        warning_tones: true,
        language: Some(Language::Chinese),
        ..Settings::default()
    }
}

fn format_keys(settings: Settings, control: Control) -> String {
    settings.bindings.iter_keys(control).map(|key| key.to_string()).collect::<Vec<_>>().join(" ")
}

/// Loads with no file, writes `bytes` as an external edit, saves `muted = true`, and returns the
/// resulting file content.
fn save_muted_over(bytes: &[u8]) -> Vec<u8> {
    let directory = TempDir::new().unwrap();
    let mut file = SettingsFile::from_data_directory(directory.path());
    let (settings, _) = file.load_settings();
    fs::write(&file.path, bytes).unwrap();
    file.save_settings(Settings { muted: true, ..settings }).unwrap();
    assert!(file.load_settings().0.muted);
    fs::read(&file.path).unwrap()
}

#[test]
fn settings_round_trip_and_parse_in_every_text_variant() {
    let directory = TempDir::new().unwrap();
    let mut file = SettingsFile::from_data_directory(&directory.path().join("new"));
    assert_eq!(file.load_settings(), (Settings::default(), vec![]));
    file.save_settings(create_sample_settings()).unwrap();
    assert_eq!(
        toml::from_str::<toml::Table>(&fs::read_to_string(&file.path).unwrap()),
        SETTINGS_FILE_TEXT.parse()
    );
    for bytes in create_text_variants(SETTINGS_FILE_TEXT)
        .into_iter()
        .chain([SETTINGS_FILE_TEXT.replace('"', "").into()])
    {
        assert_eq!(parse_settings(&bytes), (create_sample_settings(), vec![]));
    }
}

#[test]
fn hand_edited_key_and_window_settings_parse_and_round_trip() {
    for keys in ["\"J Slash M\"", "j, /, m", "[\"j\", \"/\", 'M']", "'J,slash,M' # mine"] {
        let text = format!("jump_keys = {keys}\nwindow_size = 900 X 400\nfull_screen = true\n");
        let (settings, errors) = parse_settings(text.as_bytes());
        assert_eq!(
            [Control::Jump, Control::Mute].map(|control| format_keys(settings, control)),
            ["J Slash M", ""]
        );
        assert_eq!(settings.window.window_size, Some(Size { width: 900, height: 400 }));
        assert!(settings.window.full_screen);
        assert_eq!(errors, ["settings.toml, line 1: taking M leaves mute_keys with no key"]);

        let directory = TempDir::new().unwrap();
        let mut file = SettingsFile::from_data_directory(directory.path());
        file.save_settings(settings).unwrap();
        assert_eq!(file.load_settings(), (settings, vec![]));
    }
}

#[test]
fn key_list_is_read_and_rewritten_in_any_toml_or_typed_form() {
    for (value, expected) in [
        (r#"["[", "]"]"#, "BracketLeft BracketRight"),
        (r#"["Up", ","]"#, "Up Comma"),
        (r#""'""#, "Quote"),
        (r#""\\""#, "Backslash"),
        (r##"['"', "#", "="]"##, "\" # Equal"),
        ("[\n  \"Up\", # the ] key is too far\n\n  ',',\n]", "Up Comma"),
        ("\"\"\"\nUp\nJ\"\"\"", "Up J"),
        (r#""\U000000F6 \u00e9""#, "Ö É"),
        ("[7, 8]", "7 8"),
        ("[]", ""),
        // The remaining values are not valid TOML.
        ("[Up, J]", "Up J"),
        ("[\n  up, # mine\n  j\n]", "Up J"),
        (r#""\""#, "Backslash"),
        ("“up ß”", "Up ß"),
        ("[", "BracketLeft"),
        ("'", "Quote"),
        ("'''", "Quote"),
        ("=", "Equal"),
        ("o\u{308}, numpad0", "Ö Numpad0"),
    ] {
        for newline in ["\n", "\r\n", "\r"] {
            let format_file = |value: &str| {
                format!("jump_keys = {value} # [\nmusic = 1\n").replace('\n', newline)
            };
            let directory = TempDir::new().unwrap();
            let mut file = SettingsFile::from_data_directory(directory.path());
            fs::write(&file.path, format_file(value)).unwrap();
            let (mut settings, errors) = file.load_settings();
            let actual = (format_keys(settings, Control::Jump), settings.music.get_level(), errors);
            assert_eq!(actual, (expected.to_owned(), 1, vec![]), "{value}");

            settings.bindings.bind_keys(Control::Jump, &["ü".parse().unwrap()]);
            file.save_settings(settings).unwrap();
            assert_eq!(fs::read_to_string(&file.path).unwrap(), format_file("\"Ü\""));
        }
    }
}

#[test]
fn control_is_never_left_without_a_key_silently() {
    for (text, expected_keys, expected_error) in [
        (
            "jump_keys = 'Enter'\npause_keys = 'Enter'",
            ["Enter", "Down S", ""],
            Some("line 2: not used, since jump_keys has no key but Enter"),
        ),
        (
            "pause_keys = 'Enter'\njump_keys = 'Enter'",
            ["Enter", "Down S", ""],
            Some("line 2: taking Enter leaves pause_keys with no key"),
        ),
        (
            "duck_keys = 'X'\njump_keys = 'X J'",
            ["Up Space W", "X", "Enter"],
            Some("line 2: not used, since duck_keys has no key but X"),
        ),
        (
            "duck_keys = 'Up Space W'",
            ["", "Up Space W", "Enter"],
            Some("line 1: taking Up leaves jump_keys with no key"),
        ),
        ("jump_keys = 'Enter'\npause_keys = ''", ["Enter", "Down S", ""], None),
        ("jump_keys = 'Down S'\nduck_keys = 'Up Space W'", ["Down S", "Up Space W", "Enter"], None),
        ("jump_keys = 'X'\nduck_keys = 'X'\njump_keys = 'J'", ["J", "X", "Enter"], None),
        ("jump_keys = 'X J'\nduck_keys = 'X'", ["J", "X", "Enter"], None),
    ] {
        let (settings, errors) = parse_settings(text.as_bytes());
        let keys = [Control::Jump, Control::Duck, Control::Pause]
            .map(|control| format_keys(settings, control));
        assert_eq!(keys, expected_keys, "{text}");
        assert_eq!(
            errors,
            Vec::from_iter(expected_error.map(|error| format!("settings.toml, {error}")))
        );
    }
}

#[test]
fn concurrent_saves_of_different_settings_keep_both() {
    for _ in 0..30 {
        let (directory, barrier) = (TempDir::new().unwrap(), Barrier::new(2));
        let default = Settings::default();
        thread::scope(|scope| {
            for settings in
                [Settings { muted: true, ..default }, Settings { slow_mode: true, ..default }]
            {
                let (mut file, barrier) =
                    (SettingsFile::from_data_directory(directory.path()), &barrier);
                scope.spawn(move || {
                    barrier.wait();
                    file.save_settings(settings).unwrap()
                });
            }
        });
        let expected = Settings { muted: true, slow_mode: true, ..default };
        assert_eq!(SettingsFile::from_data_directory(directory.path()).load_settings().0, expected);
    }
}

#[test]
fn save_changes_one_value_and_preserves_every_other_byte() {
    let format_file =
        |muted| format!("# mine\nmusic = 2 # quiet\n\nmuted = {muted}  # 静音\noops\n");
    for (before, after) in create_text_variants(&format_file("false"))
        .into_iter()
        .zip(create_text_variants(&format_file("true")))
    {
        assert!(save_muted_over(&before).eq_ignore_ascii_case(&after), "{before:?}");
    }
    assert_eq!(save_muted_over(b"Muted=yes#?"), b"Muted=true#?");
    assert_eq!(save_muted_over("muted = false\u{a0}\n".as_bytes()), b"muted = true\n");
    let gbk = b"# \xbe\xb2\xd2\xf4\x81\r\nmusic = 2";
    assert_eq!(save_muted_over(gbk), [&gbk[..], b"\r\nmuted = true\r\n"].concat());
}

#[test]
#[cfg(unix)]
fn save_follows_symlink_and_preserves_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let directory = TempDir::new().unwrap();
    let (mut file, target_path) =
        (SettingsFile::from_data_directory(directory.path()), directory.path().join("dotfile"));
    symlink("dotfile", &file.path).unwrap();
    file.save_settings(create_sample_settings()).unwrap();
    fs::set_permissions(&target_path, fs::Permissions::from_mode(0o640)).unwrap();
    file.save_settings(Settings { muted: false, ..create_sample_settings() }).unwrap();
    assert!(
        file.path.is_symlink()
            && fs::read_to_string(&target_path).unwrap().contains("muted = false")
    );
    assert_eq!(fs::metadata(&target_path).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn invalid_line_is_reported_with_cause_and_other_lines_apply() {
    for (invalid_line, reason) in [
        ("fullscreen = true", "there is no setting called fullscreen"),
        ("muted = yes", "muted must be true or false"),
        ("music = 11", "music must be a whole number from 0 to 10"),
        ("language = \"fr", "language must be \"en\" or \"zh\""),
        ("jump_keys = \"ctrl\"", "no key is called ctrl"),
        ("jump_keys = #", "jump_keys has no value"),
        ("mute_keys = \"Enter\"", "Enter is kept for the menus and labs"),
        ("duck_keys = \"a b c d\"", "a control has at most 3 keys"),
        ("window_size = 1200", "window_size must be a width and a height, as in \"1200x450\""),
        ("\u{1b}[2J", "expected a setting such as music = 7"),
    ] {
        let text = SETTINGS_FILE_TEXT.replace("slow_mode", &format!("{invalid_line}\nslow_mode"));
        let expected = format!("settings.toml, line 4: {reason}");
        assert_eq!(parse_settings(text.as_bytes()), (create_sample_settings(), vec![expected]));
    }
}

#[test]
fn settings_file_over_1_mib_is_neither_read_nor_replaced() {
    let directory = TempDir::new().unwrap();
    let mut file = SettingsFile::from_data_directory(directory.path());
    fs::File::create(&file.path).unwrap().set_len((1 << 20) + 1).unwrap();
    assert_eq!(file.load_settings().1, ["settings.toml: exceeds the size limit of 1 MiB"]);
    assert!(file.save_settings(create_sample_settings()).is_err());
    assert_eq!(fs::metadata(&file.path).unwrap().len(), (1 << 20) + 1);
}

proptest! {
    #![proptest_config(create_proptest_config(300))]

    #[test]
    fn corrupt_file_yields_valid_settings_and_accepts_a_save(index in 0..SETTINGS_FILE_TEXT.len(), replacement in prop::collection::vec(any::<u8>(), 1..4)) {
        let mut bytes = SETTINGS_FILE_TEXT.as_bytes().to_vec();
        bytes.splice(index..=index, replacement);
        let (settings, errors) = parse_settings(&bytes);
        prop_assert!(settings.music.get_level() <= 10 && settings.effects.get_level() <= 10);
        prop_assert!(errors.iter().all(|error| error.starts_with("settings.toml, line ")));
        prop_assert_eq!(parse_settings(&save_muted_over(&bytes)).0, Settings { muted: true, ..settings });
    }
}
