//! A critical path in words: what was late, by how much, and why.

use runtime::telemetry::{Activity, CriticalPath, LATE_TICK_THRESHOLD, LateSubject, PathPart};

use super::style::{format_duration, format_optional};
use crate::model::{Language, LocalizedText};

/// Returns a line such as `Frame 8112 was 23.0ms late: lane:bird waited 21.0ms for a core.`
pub fn format_late_path(subject: LateSubject, path: &CriticalPath, language: Language) -> String {
    let (subject, duration, cause) = (
        format_subject(subject, language),
        format_duration(path.get_duration()),
        format_cause(path, language),
    );
    match language {
        Language::English => format!("{subject} was {duration} late: {cause}."),
        Language::Chinese => format!("{subject}迟了 {duration}：{cause}。"),
    }
}

/// Like [`format_late_path`], for any tick. One that was on time names a thread only if most of it
/// was injected or blocked, since some thread is always the slowest.
pub fn format_tick_path(tick: Option<u64>, path: &CriticalPath, language: Language) -> String {
    if path.get_duration() >= LATE_TICK_THRESHOLD {
        return format_late_path(LateSubject::Tick(tick), path, language);
    }
    let (subject, duration) =
        (format_subject(LateSubject::Tick(tick), language), format_duration(path.get_duration()));
    let is_disturbed = path
        .find_cause()
        .is_some_and(|part| matches!(part.activity, Activity::Injected | Activity::Blocked));
    match (language, is_disturbed.then(|| format_cause(path, language))) {
        (Language::English, Some(cause)) => {
            format!("{subject} was on time, in {duration}: {cause}.")
        }
        (Language::English, None) => format!("{subject} was on time, in {duration}."),
        (Language::Chinese, Some(cause)) => {
            format!("{subject}按时完成，用时 {duration}：{cause}。")
        }
        (Language::Chinese, None) => format!("{subject}按时完成，用时 {duration}。"),
    }
}

/// Describes the path of a lab's thread, which has turns but no ticks.
pub(super) fn format_turn_path(
    thread_name: &str,
    path: &CriticalPath,
    language: Language,
) -> String {
    let (duration, cause) = (format_duration(path.get_duration()), format_cause(path, language));
    match language {
        Language::English => {
            format!("A turn of {thread_name} ended {duration} after it was due: {cause}.")
        }
        Language::Chinese => format!("{thread_name} 的一轮在到期 {duration} 后结束：{cause}。"),
    }
}

fn format_subject(subject: LateSubject, language: Language) -> String {
    let (name, number) = match subject {
        LateSubject::Tick(number) => (("Tick", "节拍"), number),
        LateSubject::Frame(number) => (("Frame", "画面"), Some(number)),
    };
    let separator = language.select_text(("", " "));
    format!(
        "{} {}{separator}",
        language.select_text(name),
        format_optional(number, |number| number.to_string())
    )
}

/// Names the activity that took longest, and the thread that spent most time in it.
fn format_cause(path: &CriticalPath, language: Language) -> String {
    let Some(PathPart { thread_name: thread, activity, blocking_channel, duration }) =
        path.find_cause()
    else {
        return "-".to_owned();
    };
    let (time, total) = (format_duration(duration), path.sum_durations(activity));
    let channel =
        format_optional(blocking_channel, |channel| format!("{}: {}", channel.owner, channel.name));
    let (mut english, mut chinese) = match activity {
        Activity::Running => {
            (format!("{thread} ran for {time}"), format!("{thread} 运行了 {time}"))
        }
        Activity::WaitingForCore => {
            (format!("{thread} waited {time} for a core"), format!("{thread} 等待核心 {time}"))
        }
        Activity::Blocked => (
            format!("{thread} was blocked for {time} on {channel}"),
            format!("{thread} 在 {channel} 上阻塞了 {time}"),
        ),
        Activity::Injected => (
            format!("{thread} had {time} of injected delay"),
            format!("{thread} 被注入了 {time} 的延迟"),
        ),
        Activity::WaitingForDisplay => (
            format!("{thread} waited {time} for the display"),
            format!("{thread} 等待显示设备 {time}"),
        ),
        Activity::Unknown => (
            format!("the data cannot tell what {thread} did for {time}"),
            format!("数据无法说明 {thread} 在 {time} 内做了什么"),
        ),
    };
    if duration < total * 3 / 4 {
        let others = format_duration(total - duration);
        english += &format!(", and other threads {others}");
        chinese += &format!("，其他线程共 {others}");
    }
    if language == Language::English { english } else { chinese }
}

/// Returns the caption of `activity` in a path's totals.
pub(super) fn get_activity_label(activity: Activity) -> LocalizedText {
    match activity {
        Activity::Running => ("running", "运行"),
        Activity::WaitingForCore => ("waiting for a core", "等待核心"),
        Activity::Blocked => ("blocked", "阻塞"),
        Activity::Injected => ("injected", "注入的延迟"),
        Activity::WaitingForDisplay => ("waiting for the display", "等待显示设备"),
        Activity::Unknown => ("not known", "未知"),
    }
}
