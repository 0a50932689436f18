//! Timestamps of runs: conversion to local time, and parsing of stored and hand-edited formats.

use std::time::{Duration, SystemTime};

use jiff::ZonedDateTime;
use jiff::civil::{Date, DateTime};

use crate::model::Timestamp;

/// Used to validate a date that has no year, so that February 29 is accepted.
const REFERENCE_LEAP_YEAR: i16 = 2000;

/// Converts `time` to the system's time zone. Returns `None` if it is outside jiff's range.
pub(super) fn convert_to_local_timestamp(time: SystemTime) -> Option<Timestamp> {
    let time = ZonedDateTime::try_from(time).ok()?;
    let (hour, minute, second) = (time.hour(), time.minute(), time.second());
    Some(Timestamp {
        year: Some(time.year()),
        month: time.month(),
        day: time.day(),
        hour,
        minute,
        second,
    })
}

/// Returns the local date as a number, such as 20271019.
pub(crate) fn get_current_date() -> u64 {
    encode_date(ZonedDateTime::now().date())
}

pub(super) fn encode_date(date: Date) -> u64 {
    (date.year() as u64 * 100 + date.month() as u64) * 100 + date.day() as u64
}

/// Returns the time from `now` until the next date starts in its time zone.
pub(super) fn compute_time_to_midnight(now: &ZonedDateTime) -> Option<Duration> {
    now.duration_until(&now.tomorrow().ok()?.start_of_day().ok()?).try_into().ok()
}

/// Parses a date and then a time of day, such as `2027.10.19 21:05:33` or `2027/10/19 9:05 PM`.
/// Returns `None` for any other format, or a date or time that does not exist.
pub(super) fn parse_timestamp(text: &str) -> Option<Timestamp> {
    let (date_and_hour, _) = text.split_once(':')?;
    let date = date_and_hour.trim_end_matches(|character: char| character.is_ascii_digit());
    let (year, month, day) = parse_date(date.trim_end_matches([' ', '\t', ',', 'T', 't', '日']))?;
    let (hour, minute, second) = parse_time_of_day(&text[date.len()..])?;
    DateTime::new(year.unwrap_or(REFERENCE_LEAP_YEAR), month, day, hour, minute, second, 0).ok()?;
    Some(Timestamp { year, month, day, hour, minute, second })
}

/// Parses a year-first date, or DinosaurRun's `10.19`, into year, month and day. `01/02/2027` is
/// ambiguous, and is rejected.
fn parse_date(text: &str) -> Option<(Option<i16>, i8, i8)> {
    let mut parts = text.split(['.', '-', '/', '年', '月']).map(str::trim);
    let (year, month, day) = match [parts.next(), parts.next(), parts.next(), parts.next()] {
        [Some(year), Some(month), Some(day), None] if year.len() == 4 => (Some(year), month, day),
        [Some(month), Some(day), None, _] if !text.contains(['-', '/']) => (None, month, day),
        [Some(digits), None, ..] if digits.len() == 8 => {
            (digits.get(..4), digits.get(4..6)?, digits.get(6..)?)
        }
        _ => return None,
    };
    Some((year.map(str::parse).transpose().ok()?, month.parse().ok()?, day.parse().ok()?))
}

fn parse_time_of_day(text: &str) -> Option<(i8, i8, i8)> {
    let digits = text.trim_end_matches(|character: char| !character.is_ascii_digit());
    // A one-digit last part means that the line is truncated.
    digits.rsplit(':').next().filter(|last_part| last_part.len() == 2)?;
    let mut parts = digits.splitn(3, ':').map(str::parse::<i8>);
    let (hour, minute) = (parts.next()?.ok()?, parts.next()?.ok()?);
    let hour = match text[digits.len()..].trim().to_ascii_lowercase().as_str() {
        "" => hour,
        "am" if (1..=12).contains(&hour) => hour % 12,
        "pm" if (1..=12).contains(&hour) => hour % 12 + 12,
        _ => return None,
    };
    Some((hour, minute, parts.next().unwrap_or(Ok(0)).ok()?))
}
