//! The text of the game's screens, in English and Chinese. A constant [`LocalizedText`] that only
//! one file draws, such as a hint, is defined in that file.

use std::cmp::Ordering;

use model_checker::{SchedulingState, SearchStatus, SearchSummary};
use rules::{Biome, CourseCode, CourseOrigin, EggStats, GameSpeed, Mode, Ranking};

use super::command_text::{get_description, get_label};
use crate::model::{
    Bindings, Command, Control, CourseCodeInput, ErrorNotice, InvalidLines, KeyName, LabAction,
    LabKind, Language, LocalizedText, NamedKey, Progress, RunDuration, RunRank, Screen, Setting,
    StoredRun, get_score_file_name,
};

/// A UI string and its arguments, before localization.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Text<'a> {
    Label(Command),
    /// A one-line description of a button's command.
    Description(Command),
    Mode(Mode),
    Toggle(bool),
    LanguageName,
    /// A key's name, as printed on its keycap.
    Key(KeyName),
    Keys(&'a Bindings, Control),
    KeyPrompt,
    Running,
    /// A one-based rank and its run, for a screen reader.
    AccessibleRun(usize, StoredRun),
    Best,
    Muted,
    NoSoundDevice,
    Ranking(Ranking),
    Paused,
    GameOver,
    NewRecord,
    Points(u64),
    BestScore(u64),
    RunDuration(RunDuration),
    Eggs(EggStats),
    EggsCollected(u64),
    /// The run's score, the score to compare it with, and the name of that score's owner.
    ScoreDifference(u64, u64, LocalizedText),
    Ghost,
    Seed(u64),
    Course(CourseCode),
    CourseCodeInput(CourseCodeInput),
    CourseOrigin(CourseOrigin),
    RunRank(RunRank),
    ClassicTitle,
    /// A zero-based rank, from 0 to 2.
    RankOrdinal(usize),
    NoRuns,
    ScoresUnknown,
    ScoresLocked(GameSpeed),
    LastRun(RunRank),
    InvalidLines(GameSpeed, InvalidLines),
    FurthestBiome(Biome),
    BiomeLocked,
    DailyHighScore(Option<u64>),
    Streak(Progress),
    RecentRuns(Mode),
    Notice(&'a ErrorNotice),
    Localized(LocalizedText),
    /// Text that is already in the screen's language.
    Formatted(&'a str),
    LabButton(Command, LabKind),
    LabFailed,
    LabPassed,
    PickResult,
    /// The numbers of the threads in a failing schedule.
    FailingOrder(&'a str),
    /// A search's verdict and number of executions.
    SearchVerdict(&'a str, u64),
    /// A thread's name, and the values that it could load.
    MayRead(&'a str, &'a str),
    SchedulingState(&'a SchedulingState),
    HeldBy(&'a [String]),
    ExplorationReport(&'a SearchSummary),
    SpeedUpTitle,
    CoreLimit(usize),
    VariantSpeedUp(&'static str, f64),
    FailureCount(u64),
}

impl<'a> Text<'a> {
    /// Returns the value shown beside a button's label: a high score, bound keys, or any setting
    /// except a volume. Returns `None` if `command` has no such value.
    pub(crate) fn get_button_value(command: Command, screen: &'a Screen) -> Option<Self> {
        match command {
            Command::ChangeSetting(Setting::Language) => Some(Self::LanguageName),
            Command::ChangeSetting(setting) => {
                screen.settings.get_toggle(setting).map(Self::Toggle)
            }
            Command::Play(mode) => screen.leaderboard.find_high_score(mode).map(Self::BestScore),
            Command::Rebind(control) => Some(Self::Keys(&screen.settings.bindings, control)),
            _ => None,
        }
    }

    /// Formats the text in `language`. Returns an empty string for a value that has no label, such
    /// as [`Ranking::Ranked`].
    pub(crate) fn to_string(self, language: Language) -> String {
        macro_rules! localize {
            ($english:literal, $chinese:literal) => {
                match language {
                    Language::English => format!($english),
                    Language::Chinese => format!($chinese),
                }
            };
        }
        let select_text = |text| language.select_text(text).to_owned();
        match self {
            Self::Label(Command::AppendDigit(digit)) => digit.to_string(),
            Self::Label(command) => select_text(get_label(command)),
            Self::Description(command) => select_text(get_description(command)),
            Self::Mode(mode) => select_text(get_label(Command::Play(mode))),
            Self::Toggle(true) => localize!("On", "开"),
            Self::Toggle(false) => localize!("Off", "关"),
            Self::LanguageName => localize!("English", "简体中文"),
            Self::Key(key) => match key {
                KeyName::Named(NamedKey::Up) => "↑".into(),
                KeyName::Named(NamedKey::Down) => "↓".into(),
                KeyName::Named(NamedKey::Left) => "←".into(),
                KeyName::Named(NamedKey::Right) => "→".into(),
                KeyName::Named(NamedKey::Space) => localize!("Space", "空格"),
                _ => key.to_string(),
            },
            Self::Keys(bindings, control) => {
                let names: Vec<_> =
                    bindings.iter_keys(control).map(|key| key.to_string()).collect();
                if names.is_empty() {
                    localize!("No key", "没有按键")
                } else {
                    names.join(", ")
                }
            }
            Self::KeyPrompt => localize!("Press a key", "请按一个键"),
            Self::Running => localize!("Running", "奔跑中"),
            Self::AccessibleRun(rank, StoredRun { points, end_timestamp, .. }) => {
                let end_timestamp = end_timestamp
                    .map(|end_timestamp| format!(", {end_timestamp}"))
                    .unwrap_or_default();
                localize!(
                    "Rank {rank}: {points}{end_timestamp}",
                    "第 {rank} 名：{points}{end_timestamp}"
                )
            }
            Self::Best => localize!("BEST", "最高"),
            Self::Muted => localize!("Muted", "已静音"),
            Self::NoSoundDevice => localize!("No sound device", "没有声音设备"),
            Self::Ranking(Ranking::Ranked) => String::new(),
            Self::Ranking(Ranking::Autopilot) => {
                localize!("Autopilot: not ranked", "自动驾驶：不计排名")
            }
            Self::Ranking(Ranking::SlowMode) => {
                localize!("Slow mode: its own scores", "慢速模式：单独计分")
            }
            Self::Ranking(Ranking::Practice) => localize!("Practice: not ranked", "练习：不计排名"),
            Self::Ranking(Ranking::FaultInjected) => {
                localize!("Helped: not ranked", "已干预：不计排名")
            }
            Self::Paused => localize!("Paused", "已暂停"),
            Self::GameOver => localize!("Game over", "游戏结束"),
            Self::NewRecord => localize!("New record!", "新纪录！"),
            Self::Points(points) => localize!("Score {points}", "得分 {points}"),
            Self::BestScore(points) => localize!("Best {points}", "最高 {points}"),
            Self::RunDuration(duration) => localize!("Time {duration}", "用时 {duration}"),
            Self::Eggs(EggStats { collected_count, streak: 0, .. })
            | Self::EggsCollected(collected_count) => {
                localize!("Eggs {collected_count}", "蛋 {collected_count}")
            }
            Self::Eggs(eggs @ EggStats { collected_count, streak, .. }) => {
                let point_value = eggs.get_point_value();
                localize!(
                    "Eggs {collected_count}  Streak {streak}  +{point_value}",
                    "蛋 {collected_count}  连吃 {streak}  +{point_value}"
                )
            }
            Self::ScoreDifference(points, other_points, owner) => {
                let (difference, owner) =
                    (points.abs_diff(other_points), language.select_text(owner));
                match points.cmp(&other_points) {
                    Ordering::Less => {
                        localize!("{difference} short of {owner}", "比{owner}少 {difference} 分")
                    }
                    Ordering::Equal => localize!("Level with {owner}", "与{owner}持平"),
                    Ordering::Greater => {
                        localize!("{difference} ahead of {owner}", "比{owner}多 {difference} 分")
                    }
                }
            }
            Self::Ghost => localize!("GHOST", "幽灵"),
            Self::Course(code) => localize!("Course {code}", "赛道 {code}"),
            Self::CourseCodeInput(CourseCodeInput { mode, seed }) => {
                format!(
                    "{}{}_",
                    mode.get_letter(),
                    seed.map(|seed| seed.to_string()).unwrap_or_default()
                )
            }
            Self::CourseOrigin(CourseOrigin::Random) => String::new(),
            Self::CourseOrigin(CourseOrigin::Chosen) => localize!("Chosen", "自选"),
            Self::CourseOrigin(CourseOrigin::Daily) => localize!("Daily", "每日"),
            Self::Seed(seed) => localize!("Seed {seed}", "种子 {seed}"),
            Self::RunRank(rank) if rank.is_new_high_score() => Self::NewRecord.to_string(language),
            Self::RunRank(RunRank { rank, run_count, .. }) => {
                localize!("Rank {rank} of {run_count}", "名次 {rank} / {run_count}")
            }
            Self::ClassicTitle => localize!("High scores", "得分排行榜"),
            Self::RankOrdinal(0) => localize!("First", "第一名"),
            Self::RankOrdinal(1) => localize!("Second", "第二名"),
            Self::RankOrdinal(_) => localize!("Third", "第三名"),
            Self::LastRun(RunRank { run, rank, run_count, .. }) => {
                let points = run.points;
                localize!(
                    "Last run: {points}, rank {rank} of {run_count}",
                    "上一局 {points} 分，第 {rank} 名，共 {run_count} 局"
                )
            }
            Self::NoRuns => localize!("No runs yet", "还没有记录"),
            Self::ScoresUnknown => localize!("The scores have not been read", "尚未读到得分"),
            Self::ScoresLocked(speed) => {
                let file = get_score_file_name(speed);
                localize!(
                    "Waiting for another program to unlock {file}",
                    "正在等待其他程序解锁 {file}"
                )
            }
            Self::InvalidLines(speed, InvalidLines { count, first_line_number }) => {
                let file = get_score_file_name(speed);
                localize!(
                    "Line {first_line_number} of {file} is not a score. Such lines ({count} in all) were left alone.",
                    "{file} 有 {count} 行无法读取（从第 {first_line_number} 行起），已保持原样。"
                )
            }
            Self::FurthestBiome(biome) => {
                let name = select_text(get_label(Command::PlayBiome(biome)));
                localize!("Furthest: {name}", "最远到过：{name}")
            }
            Self::BiomeLocked => localize!("Reach it in Journey first.", "先在旅程中到达这里。"),
            Self::DailyHighScore(Some(points)) => {
                localize!("Daily course: today's best is {points}", "每日赛道：今天最高 {points}")
            }
            Self::DailyHighScore(None) => {
                localize!("Daily course: not run yet today", "每日赛道：今天还没跑过")
            }
            Self::Streak(Progress { streak_day_count: count, has_played_today, .. }) => {
                match (count, has_played_today) {
                    (0, _) => {
                        localize!("Run today to start a streak.", "今天跑一局，开始连续记录。")
                    }
                    (1, true) => localize!(
                        "Day 1 of a streak. Come back tomorrow!",
                        "连续第 1 天，明天再来！"
                    ),
                    (1, false) => localize!(
                        "You ran yesterday. Make it 2 days in a row!",
                        "昨天跑过，今天再跑就连续 2 天！"
                    ),
                    (_, true) => localize!("{count} days in a row!", "已连续 {count} 天！"),
                    (_, false) => localize!(
                        "{count} days in a row. Run today to keep it!",
                        "已连续 {count} 天，今天再跑一局吧！"
                    ),
                }
            }
            Self::RecentRuns(mode) => {
                let mode = select_text(get_label(Command::Play(mode)));
                localize!("Recent runs: {mode}", "最近成绩：{mode}")
            }
            Self::Notice(ErrorNotice::ScoreNotSaved(cause)) => {
                localize!("Score not saved: {cause}", "得分未能保存：{cause}")
            }
            Self::Notice(ErrorNotice::ScoresNotRead(cause)) => {
                localize!("Scores not read: {cause}", "无法读取得分：{cause}")
            }
            Self::Notice(ErrorNotice::SettingsNotSaved(cause)) => {
                localize!("Settings not saved: {cause}", "设置未能保存：{cause}")
            }
            Self::Notice(ErrorNotice::SettingsError(cause)) => {
                localize!("{cause}", "设置有误：{cause}")
            }
            Self::Notice(ErrorNotice::LabNotSaved(cause)) => {
                localize!("Solved lab not saved: {cause}", "实验进度未能保存：{cause}")
            }
            Self::Notice(ErrorNotice::GhostNotRead(cause)) => {
                localize!("Ghost not read: {cause}", "无法读取幽灵：{cause}")
            }
            Self::Notice(ErrorNotice::GhostNotSaved(cause)) => {
                localize!("Ghost not saved: {cause}", "幽灵未能保存：{cause}")
            }
            Self::Notice(ErrorNotice::GpuCrashed) => localize!(
                "The graphics card crashed the game earlier, so it is not used. --renderer pixels tries it again.",
                "显卡曾导致游戏崩溃，现已改用软件绘制。可用 --renderer pixels 重试。"
            ),
            Self::Notice(ErrorNotice::KeyReserved(key)) => {
                localize!("{key:?} is kept for the menus and labs", "{key:?} 键留给菜单和实验使用")
            }
            Self::Notice(ErrorNotice::LastKeyOfControl(key, control)) => {
                let name = select_text(get_label(Command::Rebind(*control)));
                localize!(
                    "{key:?} is the only key for {name}. Change that first.",
                    "{key:?} 是“{name}”唯一的按键，请先更改它。"
                )
            }
            Self::Localized(text) => select_text(text),
            Self::Formatted(text) => text.to_owned(),
            Self::LabButton(
                Command::PerformLabAction(LabAction::ToggleAutoRun),
                LabKind::FreeRunning,
            ) => {
                localize!("[L] Pause", "[L] 暂停")
            }
            Self::LabButton(Command::Back, LabKind::Program) => {
                localize!("[Esc] Quit", "[Esc] 退出")
            }
            Self::LabButton(Command::Back, _) => localize!("[Esc] Back", "[Esc] 返回"),
            Self::LabButton(command, _) => select_text(get_label(command)),
            Self::LabFailed => localize!("Failed", "失败"),
            Self::LabPassed => localize!("Passed this time", "本次通过"),
            Self::PickResult => localize!("Pick the result", "选择结果"),
            Self::FailingOrder(numbers) => localize!(
                "It fails in this order, from the start (* is a stale or spurious result): {numbers}",
                "从头按此顺序会失败（* 表示过期或虚假的结果）：{numbers}"
            ),
            Self::SearchVerdict(verdict, count) => localize!(
                "Search: {verdict}, after {count} executions",
                "搜索：{verdict}，共执行 {count} 次"
            ),
            Self::MayRead(thread, values) => {
                localize!("{thread} may read {values}", "{thread} 可能读到 {values}")
            }
            Self::SchedulingState(SchedulingState::Spinning(operation)) => {
                localize!("Spinning: {operation}", "自旋中：{operation}")
            }
            Self::SchedulingState(SchedulingState::Ready(operation)) => {
                localize!("Next: {operation}", "下一步：{operation}")
            }
            Self::SchedulingState(SchedulingState::Blocked(operation, blockers))
                if blockers.is_empty() =>
            {
                localize!("Blocked: {operation}", "阻塞：{operation}")
            }
            Self::SchedulingState(SchedulingState::Blocked(operation, blockers)) => {
                let blockers = blockers.join(language.select_text((" or ", " 或 ")));
                localize!(
                    "Blocked on {blockers}: {operation}",
                    "阻塞，等待 {blockers}：{operation}"
                )
            }
            Self::SchedulingState(SchedulingState::Finished) => localize!("Finished", "已结束"),

            Self::HeldBy(threads) => {
                let threads = threads.join(", ");
                localize!("held by {threads}", "{threads} 持有")
            }
            Self::ExplorationReport(SearchSummary {
                schedule_count: schedules,
                failure_count: failing,
                status,
                ..
            }) => match status {
                SearchStatus::Complete => {
                    localize!(
                        "Complete. Schedules: {schedules}. Failing: {failing}.",
                        "全部 {schedules} 种调度中 {failing} 种失败"
                    )
                }
                SearchStatus::Running => localize!(
                    "Running. Schedules: {schedules}. Failing: {failing}.",
                    "已试 {schedules} 种，{failing} 种失败……"
                ),
                SearchStatus::Incomplete => localize!(
                    "Incomplete ({schedules}): no pass",
                    "搜索在第 {schedules} 种中止，不算通过"
                ),
            },
            Self::SpeedUpTitle => localize!("Speedup by thread count", "加速比与线程数"),
            Self::CoreLimit(core_count) => {
                localize!("Limit for {core_count} cores", "{core_count} 个核心的上限")
            }
            Self::VariantSpeedUp(variant, speedup) => {
                localize!("{variant}: {speedup:.2}x", "{variant}：{speedup:.2} 倍")
            }
            Self::FailureCount(count) => localize!("Failures: {count}", "失败：{count}"),
        }
    }
}
