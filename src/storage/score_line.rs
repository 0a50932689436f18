//! One line of a score file:
//! `Score:1234 | Time:2027.10.19 21:05:33 | Course:482913 dealt | Duration:0:04.15 | Mode:easy`.
//!
//! This is DinosaurRun's format, with a year and more fields added. The game writes the mode last,
//! and reading `score.txt` requires it, so a truncated line never parses as a valid one.

use std::fmt::Write;

use rules::{CourseCode, CourseOrigin, Mode};

use super::timestamp::parse_timestamp;
use crate::model::{RunDuration, StoredRun, Timestamp};

const INVALID_SCORE: &str = "invalid Score, expected a non-negative integer of at most 19 digits";
const INVALID_TIME: &str =
    "invalid Time, expected a date and time such as 10.19 21:05:33 or 2027-10-19 21:05";
const INVALID_COURSE: &str = "invalid Course, expected a seed and then dealt, chosen or daily";
const INVALID_DURATION: &str = "invalid Duration, expected a format such as 1:23.45";
const INVALID_FORMAT: &str = "expected the format \"Score:1234 | Time:10.19 21:05:33 | Mode:easy\"";

/// The fields of one parsed line. Each is `None` if the line omits it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScoreLine {
    /// The `Score` field.
    pub points: u64,
    /// When the run ended, in local time.
    pub time: Option<Timestamp>,
    /// The course's seed and origin.
    pub course: Option<(u64, CourseOrigin)>,
    /// Game time, which excludes pauses.
    pub duration: Option<RunDuration>,
    /// DinosaurRun does not write it.
    pub mode: Option<Mode>,
}

impl ScoreLine {
    /// Converts the line to a run in `mode`, ignoring `self.mode`.
    pub fn into_run(self, mode: Mode) -> StoredRun {
        StoredRun {
            points: self.points,
            end_timestamp: self.time,
            course: self.course,
            duration: self.duration,
            mode,
        }
    }

    /// Formats a run as one line of `score.txt`, without a line terminator.
    pub fn format_run(
        StoredRun { points, end_timestamp, course, duration, mode }: StoredRun,
    ) -> String {
        let mut line = format!("Score:{points}");
        if let Some(end_timestamp) = end_timestamp {
            _ = write!(line, " | Time:{end_timestamp}");
        }
        if let Some((seed, origin)) = course {
            _ = write!(line, " | Course:{seed} {}", origin.get_name());
        }
        if let Some(duration) = duration {
            _ = write!(line, " | Duration:{duration}");
        }
        line + " | Mode:" + mode.get_name()
    }

    /// Parses fields in any order and letter case. Fails, with the reason, on an unknown, duplicate
    /// or invalid field, or if `text` may be truncated.
    pub(super) fn parse_text(text: &str) -> Result<Self, &'static str> {
        let (mut points, mut time, mut course, mut duration, mut mode) =
            (None, None, None, None, None);
        for field in text.split('|') {
            let (name, value) = field.split_once(':').ok_or(INVALID_FORMAT)?;
            let is_field = |expected| name.trim().eq_ignore_ascii_case(expected);
            let value = value.trim();
            if is_field("score") && points.is_none() {
                points = Some(parse_points(value)?);
            } else if is_field("time") && time.is_none() {
                time = Some(parse_timestamp(value).ok_or(INVALID_TIME)?);
            } else if is_field("course") && course.is_none() {
                course = Some(parse_course(value).ok_or(INVALID_COURSE)?);
            } else if is_field("duration") && duration.is_none() {
                duration = Some(parse_duration(value).ok_or(INVALID_DURATION)?);
            } else if is_field("mode") && mode.is_none() {
                mode = Some(value.parse()?);
            } else {
                return Err(INVALID_FORMAT);
            }
        }
        // A score with no other field may be truncated in the middle of its digits.
        let points = points.filter(|_| time.is_some() || mode.is_some()).ok_or(INVALID_FORMAT)?;
        // Only this game writes `Course` and `Duration`, and it always writes `Mode` after them.
        if mode.is_none() && (course.is_some() || duration.is_some()) {
            return Err(INVALID_FORMAT);
        }
        if let Some((_, _, Some(course_mode))) = course
            && Some(course_mode) != mode
        {
            return Err("invalid Course, expected its letter to match Mode");
        }
        let course = course.map(|(seed, origin, _)| (seed, origin));
        Ok(Self { points, time, course, duration, mode })
    }
}

/// Parses a seed or a course code, then an origin, which defaults to `chosen`. The mode is `Some`
/// only for a course code.
fn parse_course(text: &str) -> Option<(u64, CourseOrigin, Option<Mode>)> {
    let (code, origin_name) =
        text.split_once(char::is_whitespace).unwrap_or((text, CourseOrigin::Chosen.get_name()));
    let origin = CourseOrigin::ALL
        .into_iter()
        .find(|origin| origin.get_name().eq_ignore_ascii_case(origin_name.trim()))?;
    match code.parse() {
        Ok(CourseCode { mode, seed }) => Some((seed, origin, Some(mode))),
        Err(_) => Some((parse_points(code).ok()?, origin, None)),
    }
}

/// Parses `[minutes:]seconds[.fraction]`, where the fraction has one or two digits.
fn parse_duration(text: &str) -> Option<RunDuration> {
    let (minutes, seconds) = text.split_once(':').unwrap_or(("0", text));
    let (seconds, fraction) = seconds.split_once(['.', ',']).unwrap_or((seconds, "0"));
    let parse_number = |digits: &str| digits.trim().parse::<u32>().ok().map(u64::from);
    let hundredths = parse_number(fraction)? * [10, 1].get(fraction.len() - 1)?;
    Some(RunDuration {
        ms: (parse_number(minutes)? * 60 + parse_number(seconds)?) * 1_000 + hundredths * 10,
    })
}

/// Parses `12340`, or the same with any one thousands separator: `12,340`, `12.340`, `12 340`.
pub(super) fn parse_points(text: &str) -> Result<u64, &'static str> {
    let Some(separator) = text.chars().find(|character| ",.'’_ ".contains(*character)) else {
        return text.parse().map_err(|_| INVALID_SCORE);
    };
    let groups: Vec<_> = text.split(separator).collect();
    let is_grouped = (1..=3).contains(&groups[0].len())
        && !text.starts_with('0')
        && groups[1..].iter().all(|group| group.len() == 3);
    groups.concat().parse().ok().filter(|_| is_grouped).ok_or(INVALID_SCORE)
}
