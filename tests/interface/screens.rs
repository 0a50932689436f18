//! Renders every screen in both languages, by day and by night. The screenshots are saved in
//! `target/tmp/screens` for inspection.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::Path;
use std::time::Instant;

use dino_run::internal::messages::{AnyView, LabView, View};
use dino_run::internal::model::{
    Command, Control, ErrorNotice, GhostSummary, InvalidLines, LabAction, LabKind, LabPage,
    Language, Leaderboard, LeaderboardState, OverlayMode, Progress, RunDuration, RunRank,
    ScoreSummary, Setting, Settings, StoredRun, Timestamp,
};
use dino_run::internal::render::{Compositor, Scene, has_glyph};
use dino_run::internal::state::{StartupConfig, UiEvent};
use dino_run::lab::LABS;
use model_checker::SearchStatus;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use rules::{
    BIOME_TICKS, Biome, CourseOrigin, CourseRequest, InputAutomation, Mode, Point, RoundId,
    Scenery, TUTORIAL_ELEMENTS, TickReport, WIDTH,
};

use crate::common::{TestKey, create_engine, iter_tick_reports, limit_ticks};
use crate::fixture::{UiFixture, create_scores_event, wait_for_lab_view};

fn create_leaderboard_event(mode: Mode, points: u64) -> UiEvent {
    let end_timestamp =
        Some(Timestamp { year: Some(2027), month: 12, day: 28, hour: 20, minute: 48, second: 59 });
    let (mut leaderboard, run) = (
        Leaderboard::default(),
        StoredRun {
            points,
            mode,
            end_timestamp,
            course: Some((20_271_228, CourseOrigin::Daily)),
            duration: Some(RunDuration { ms: 754_320 }),
        },
    );
    (1..=10)
        .for_each(|index| leaderboard.add_run(StoredRun { points: 88_000 - index * 97, ..run }));
    leaderboard.add_run(run);
    let rank = if leaderboard.get_top_runs(mode)[0] == run { 1 } else { 98_602 };
    leaderboard.latest_rank = Some(RunRank { round_id: RoundId(1), run, rank, run_count: 100_001 });
    leaderboard.invalid_lines = Some(InvalidLines { count: 12, first_line_number: 3_456 });
    create_scores_event(LeaderboardState::Loaded(Box::new(leaderboard)))
}

struct ScreenshotSet {
    language: Language,
    label: &'static str,
}

impl ScreenshotSet {
    fn create_fixture(&self, notice: Option<ErrorNotice>) -> UiFixture {
        UiFixture::from_config(StartupConfig {
            language_override: Some(self.language),
            notice,
            labs: LABS.iter().map(|lab| lab.get_first_page()).collect(),
            solved_labs: vec!["torn", "check-then-act"],
            ..StartupConfig::default()
        })
    }

    fn capture_screen(&self, name: &str, fixture: &mut UiFixture, report: Option<&TickReport>) {
        let mut scene = Scene::new(fixture.get_screen());
        report
            .into_iter()
            .for_each(|report| scene.add_report(report, fixture.create_timer_event()));
        self.save_screenshot(name, &scene, fixture.now);
    }

    fn save_screenshot(&self, name: &str, scene: &Scene, now: Instant) {
        let mut compositor = Compositor::default();
        let canvas = compositor.draw_frame(scene, OverlayMode::Off, now);
        let name = format!("{:?}-{}-{name}.png", self.language, self.label).to_lowercase();
        let directory = Path::new(env!("CARGO_TARGET_TMPDIR")).join("screens");
        fs::create_dir_all(&directory).unwrap();
        canvas.write_png(File::create(directory.join(&name)).unwrap()).unwrap();
        assert_eq!(canvas.truncated_label_count, 0, "truncated labels in {name}");
    }
}

#[test]
fn round_screens_do_not_truncate_text() {
    let cases =
        [(Mode::Hard, "day", 1_000), (Mode::Hard, "night", 4_400), (Mode::Classic, "classic", 300)];
    for (language, (mode, label, start_tick)) in [Language::English, Language::Chinese]
        .into_iter()
        .flat_map(|language| cases.map(|case| (language, case)))
    {
        let screenshots = ScreenshotSet { language, label };
        let has_offscreen_marker = |report: &TickReport| {
            mode == Mode::Classic
                || report.collision_result.obstacles.iter().any(|obstacle| obstacle.x > WIDTH + 200)
        };
        let running_report =
            iter_tick_reports(mode, 4, limit_ticks(9_000, InputAutomation::with_autopilot()))
                .skip(start_tick)
                .find(has_offscreen_marker)
                .unwrap();
        assert_eq!(
            Scenery::from_tick_context(running_report.collision_result.tick_context).darkness > 0,
            label == "night"
        );
        let mut engine = create_engine(mode, 4, InputAutomation::with_autopilot());
        (0..start_tick).for_each(|_| _ = engine.advance_tick());
        let mut advance_without_input = || {
            let tick = rules::Tick { keys: Default::default(), ..engine.round.create_next_tick() };
            Some(engine.process_tick(&tick)).filter(|report| report.collision_result.hit.is_some())
        };
        let crash_report = (0..1_000).find_map(|_| advance_without_input()).unwrap();

        let mut fixture = screenshots.create_fixture(None);
        screenshots.capture_screen(
            "run-by-pointer",
            fixture.click_button(Command::Play(mode)),
            Some(&running_report),
        );
        screenshots.capture_screen("run", fixture.tap_key(TestKey::M), Some(&running_report));
        screenshots.capture_screen(
            "paused",
            fixture.tap_key(TestKey::Enter),
            Some(&running_report),
        );
        screenshots.capture_screen(
            "countdown",
            fixture.tap_key(TestKey::Enter),
            Some(&running_report),
        );
        screenshots.capture_screen(
            "record",
            fixture
                .simulate_crash()
                .send_event(create_leaderboard_event(mode, 99_990))
                .advance_ms(550),
            Some(&crash_report),
        );
        let disk_full_notice =
            ErrorNotice::ScoreNotSaved("No space left on device (os error 28): score.txt".into());
        screenshots.capture_screen(
            "over",
            fixture
                .send_event(create_leaderboard_event(mode, 1_230))
                .send_event(UiEvent::Notice(disk_full_notice))
                .advance_ms(1_000),
            Some(&crash_report),
        );
        if mode != Mode::Classic {
            screenshots.capture_screen(
                "leaderboard",
                fixture.click_button(Command::Leaderboard),
                Some(&crash_report),
            );
        }
    }
}

/// One crash for each kind of advice, from Journey's opening or from random keys.
#[test]
fn advice_and_replay_do_not_truncate_text() {
    for (language, mode) in [Language::English, Language::Chinese]
        .into_iter()
        .flat_map(|language| Mode::ALL.map(|mode| (language, mode)))
    {
        let (screenshots, mut captured_kinds) =
            (ScreenshotSet { language, label: "advice" }, BTreeSet::new());
        let mut fixture = screenshots.create_fixture(None);
        fixture.send_event(create_leaderboard_event(mode, 1_230)).click_button(Command::Play(mode));
        let mut rng = Pcg32::seed_from_u64(1);
        for _ in 0..150 {
            let generate_change = |_| {
                format!(
                    "{}{},",
                    rng.random_range(100..480),
                    ["+jump", "-jump", "+duck", "-duck"][rng.random_range(0..4)]
                )
            };
            let report = fixture.play_to_crash(&(0..14).map(generate_change).collect::<String>());
            let advice = fixture
                .advance_ms(9_000)
                .get_screen()
                .replay
                .unwrap()
                .rescue
                .as_ref()
                .unwrap()
                .advice;
            let kind: String = format!("{:?}-{:?}", advice.subject, advice.change)
                .chars()
                .filter(|character| !"()0123456789".contains(*character))
                .collect();
            if captured_kinds.insert(kind.clone()) {
                screenshots.capture_screen(
                    &format!("{mode:?}-{kind}"),
                    &mut fixture,
                    Some(&report),
                );
            }
            fixture.tap_key(TestKey::Up);
        }
        assert!(captured_kinds.len() >= 6, "{captured_kinds:?}");
    }
}

#[test]
fn menus_do_not_truncate_text() {
    for language in [Language::English, Language::Chinese] {
        let screenshots = ScreenshotSet { language, label: "menu" };
        let mut fixture = screenshots.create_fixture(Some(ErrorNotice::SettingsError(
            "settings.toml, line 2: effects must be a whole number from 0 to 10".into(),
        )));
        for row in 0..fixture.get_screen().buttons.len() {
            screenshots.capture_screen(&format!("main-{row}"), &mut fixture, None);
            fixture.tap_key(TestKey::Down);
        }
        screenshots.capture_screen(
            "unread-leaderboard",
            fixture.click_button(Command::Leaderboard),
            None,
        );
        screenshots.capture_screen(
            "locked-leaderboard",
            fixture.send_event(create_scores_event(LeaderboardState::Locked)),
            None,
        );
        screenshots.capture_screen(
            "empty-leaderboard",
            fixture.send_event(create_scores_event(LeaderboardState::Loaded(Box::default()))),
            None,
        );
        screenshots.capture_screen(
            "settings",
            fixture
                .tap_key(TestKey::Escape)
                .click_button(Command::Settings)
                .click_button(Command::ChangeSetting(Setting::SlowMode)),
            None,
        );
        for row in 0..Setting::ALL.len() {
            screenshots.capture_screen(
                &format!("settings-{row}"),
                fixture.tap_key(TestKey::Down),
                None,
            );
        }
        fixture.click_button(Command::KeyBindings);
        for control in Control::ALL {
            screenshots.capture_screen(
                &format!("keys-{control:?}"),
                fixture.click_button(Command::Rebind(control)),
                None,
            );
            screenshots.capture_screen("keys-refused", fixture.tap_key(TestKey::Enter), None);
        }
        fixture
            .click_button(Command::ResetKeys)
            .tap_key(TestKey::Escape)
            .tap_key(TestKey::Escape)
            .click_button(Command::Labs);
        for lab in LABS {
            screenshots.capture_screen(&format!("labs-{}", lab.info.name), &mut fixture, None);
            fixture.tap_key(TestKey::Down);
        }
        fixture
            .tap_key(TestKey::Escape)
            .send_event(create_leaderboard_event(Mode::Journey, 1_234_500));
        screenshots.capture_screen("bests", &mut fixture, None);
        for (streak_day_count, has_played_today) in
            [(1, false), (1, true), (1_234, false), (1_234, true)]
        {
            let UiEvent::ScoresUpdated(summary) =
                create_leaderboard_event(Mode::Journey, 1_234_500)
            else {
                unreachable!()
            };
            let progress =
                Progress { furthest_biome: Biome::Glacier, streak_day_count, has_played_today };
            fixture.send_event(UiEvent::ScoresUpdated(ScoreSummary { progress, ..summary }));
            screenshots.capture_screen(
                &format!("streak-{streak_day_count}-{has_played_today}"),
                &mut fixture,
                None,
            );
        }
        screenshots.capture_screen("practice", fixture.click_button(Command::Practice), None);
        fixture.tap_key(TestKey::Escape);
        fixture
            .click_button(Command::CodeInput)
            .click_button(Command::AppendDigit(4))
            .click_button(Command::AppendDigit(8));
        screenshots.capture_screen("code", &mut fixture, None);
        fixture
            .tap_key(TestKey::Escape)
            .click_button(Command::Play(Mode::Classic))
            .simulate_crash()
            .advance_ms(1_000);
        screenshots.capture_screen("slow-mode", &mut fixture, None);
    }
}

#[test]
fn labs_do_not_truncate_text_at_any_step_of_failing_schedule() {
    let pages = LABS.iter().flat_map(|lab| {
        (0..lab.info.variants.len())
            .map(|variant_index| LabPage { variant_index, ..lab.get_first_page() })
    });
    for page in pages {
        let views: Vec<LabView> = match page.kind {
            LabKind::FreeRunning => vec![wait_for_lab_view(page, &[], |view| {
                let metrics = &view.counters.as_ref().unwrap().metrics;
                metrics.iter().any(|&(name, value)| name == "checks" && value > 3)
            })],
            LabKind::Stepped | LabKind::Program => {
                let is_explored = |view: &LabView| {
                    view.exploration_report
                        .as_ref()
                        .is_some_and(|report| report.status == SearchStatus::Complete)
                };
                let broken_view = wait_for_lab_view(
                    LabPage { variant_index: 0, ..page },
                    &[LabAction::ExploreAll],
                    is_explored,
                );
                let steps =
                    broken_view.exploration_report.unwrap().shortest_failure.unwrap().choices;
                let mut actions = Vec::new();
                for step in steps {
                    actions.push(LabAction::Step(step.thread - 1));
                    // A load that can be stale takes a second press, which picks its value.
                    let broken_page = LabPage { variant_index: 0, ..page };
                    if !wait_for_lab_view(broken_page, &actions, |_| true).options.is_empty() {
                        actions.push(LabAction::Step(usize::from(step.alternative > 0)));
                    }
                }
                let get_view_after = |step_count| {
                    wait_for_lab_view(
                        page,
                        &[&[LabAction::ExploreAll], &actions[..step_count]].concat(),
                        is_explored,
                    )
                };
                (0..=actions.len()).map(get_view_after).collect()
            }
        };
        for language in [Language::English, Language::Chinese] {
            let screenshots = ScreenshotSet { language, label: "lab" };
            let mut fixture = screenshots.create_fixture(None);
            fixture
                .click_button(Command::Labs)
                .click_button(Command::Lab(LabPage { variant_index: 0, ..page }));
            (0..page.variant_index).for_each(|_| _ = fixture.tap_key(TestKey::Space));
            for (step, view) in views.iter().enumerate() {
                let mut scene = Scene::new(fixture.get_screen());
                scene.set_lab_view(view.clone());
                screenshots.save_screenshot(
                    &format!("{}-{}-{step}", page.lab.name, page.variant_index),
                    &scene,
                    fixture.now,
                );
            }
        }
    }
}

#[test]
fn every_localized_character_has_glyph() {
    let source_files =
        crate::common::list_files(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
    let source: String =
        source_files.iter().map(|path| fs::read_to_string(path).unwrap()).collect();
    // The overlay's font has the micro sign.
    let missing_glyphs: String = [source.replace('µ', "")]
        .iter()
        .map(String::as_str)
        .flat_map(str::chars)
        .filter(|&character| !character.is_whitespace() && !has_glyph(character))
        .collect();
    assert_eq!(missing_glyphs, "");
}

#[test]
fn reduce_motion_disables_parallax_and_crash_animation() {
    for (mode, reduce_motion) in
        Mode::ALL.into_iter().flat_map(|mode| [(mode, false), (mode, true)])
    {
        let settings = Settings { reduce_motion, ..Settings::default() };
        let mut fixture =
            UiFixture::from_config(StartupConfig { settings, ..StartupConfig::default() });
        let reports: Vec<_> = iter_tick_reports(mode, 4, InputAutomation::default()).collect();
        let render_rows = |fixture: &UiFixture, report, rows: std::ops::Range<usize>| {
            let mut scene = Scene::new(fixture.get_screen());
            scene.add_report(report, fixture.create_timer_event());
            let mut compositor = Compositor::default();
            compositor.draw_frame(&scene, OverlayMode::Off, fixture.now).get_pixels()
                [800 * rows.start..800 * rows.end]
                .to_vec()
        };
        fixture.click_button(Command::Play(mode));
        let is_background_static = render_rows(&fixture, &reports[10], 100..140)
            == render_rows(&fixture, &reports[40], 100..140);
        let last_report = reports.last().unwrap();
        let crash_pixels = render_rows(
            fixture.simulate_crash().send_event(create_leaderboard_event(mode, 99_990)),
            last_report,
            0..300,
        );
        let is_crash_static =
            crash_pixels == render_rows(fixture.advance_ms(200), last_report, 0..300);
        assert_eq!(
            (is_background_static, is_crash_static),
            (reduce_motion, reduce_motion),
            "{mode:?}"
        );
    }
}

#[test]
fn hints_fade_during_round_unless_overlay_is_open() {
    let reports: Vec<_> =
        iter_tick_reports(Mode::Easy, 4, limit_ticks(600, InputAutomation::with_autopilot()))
            .collect();
    // Only text differs between the languages, so any difference in this row is a hint.
    let has_hints = |tick: usize, overlay_mode| {
        let [english, chinese] = [Language::English, Language::Chinese].map(|language| {
            let mut fixture = UiFixture::from_config(StartupConfig {
                language_override: Some(language),
                ..StartupConfig::default()
            });
            let mut scene =
                Scene::new(fixture.click_button(Command::Play(Mode::Easy)).get_screen());
            scene.add_report(&reports[tick], fixture.create_timer_event());
            let mut compositor = Compositor::default();
            let canvas = compositor.draw_frame(&scene, overlay_mode, fixture.now);
            (0..WIDTH).map(|x| canvas.get_pixel(Point { x, y: 290 })).collect::<Vec<_>>()
        });
        english != chinese
    };
    assert!(has_hints(300, OverlayMode::Off) && !has_hints(550, OverlayMode::Off));
    assert!(has_hints(550, OverlayMode::Full));
}

/// Covers the tutorial, each biome's banner, a biome boundary, and one frame every 15 s for six
/// minutes.
#[test]
fn journey_screens_do_not_truncate_text() {
    let reports: Vec<_> =
        iter_tick_reports(Mode::Journey, 4, limit_ticks(36_000, InputAutomation::with_autopilot()))
            .collect();
    let tutorial_ticks = TUTORIAL_ELEMENTS.map(|(tick, _)| ("lesson", tick - 40)).into_iter();
    let banner_ticks = (0..5).map(|biome_index| ("greeting", biome_index * BIOME_TICKS + 190));
    let boundary_ticks = [5_880, 5_950, 6_020, 6_100].map(|tick| ("border", tick));
    let captures: Vec<_> = tutorial_ticks
        .chain(banner_ticks)
        .chain(boundary_ticks)
        .chain((1..=24).map(|index| ("sheet", index * 1_500 - 700)))
        .collect();
    for language in [Language::English, Language::Chinese] {
        let screenshots = ScreenshotSet { language, label: "journey" };
        let mut fixture = screenshots.create_fixture(None);
        fixture.click_button(Command::PlayCourse(Mode::Journey, CourseRequest::Today));
        screenshots.capture_screen(
            "lesson-by-pointer",
            &mut fixture,
            Some(&reports[TUTORIAL_ELEMENTS[6].0 as usize]),
        );
        fixture
            .tap_key(TestKey::Tab)
            .send_event(create_scores_event(LeaderboardState::Loaded(Box::default())));
        for &(name, tick) in &captures {
            screenshots.capture_screen(
                &format!("{name}-{tick:05}"),
                &mut fixture,
                Some(&reports[tick as usize]),
            );
        }

        fixture.send_event(UiEvent::GhostLoaded(GhostSummary {
            points: 2_345_600,
            tick_count: 2_650,
        }));
        let (mut scene, report) = (Scene::new(fixture.get_screen()), &reports[2_600]);
        scene.add_report(report, fixture.create_timer_event());
        scene.add_view(AnyView::Ghost(View {
            tick_context: report.collision_result.tick_context,
            state: Some(reports[2_570].collision_result.dinosaur),
        }));
        screenshots.save_screenshot("ghost", &scene, fixture.now);

        let crash_report = create_engine(Mode::Journey, 4, InputAutomation::default()).run_to_end();
        fixture.simulate_crash().send_event(create_leaderboard_event(Mode::Journey, 1_230));
        for step in 0..6 {
            screenshots.capture_screen(
                &format!("tumble-{step}"),
                fixture.advance_ms(100),
                Some(&crash_report),
            );
        }
        screenshots.capture_screen("leaderboard", fixture.click_button(Command::Leaderboard), None);
    }
}
