//! The ghost file format, which `docs/files.md` specifies. It is text, and tolerates rewrapping and
//! re-encoding in transit.

use std::fmt::Write;
use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use encoding_rs::UTF_8;
use rules::{Ghost, GhostSample};

use super::text_file::{FileSizeLimit, strip_comment};

const HEADER: &str = "dino-run ghost";
const VERSION: &str = "1";

/// The worst case, an hour of airborne samples in UTF-16, is three quarters of this.
const SIZE_LIMIT: FileSizeLimit = FileSizeLimit { mib: 4 };

/// Fails on an I/O error, if the file exceeds 4 MiB, or as [`parse_ghost`] does.
pub(crate) fn read_ghost(path: &Path) -> Result<Ghost> {
    parse_ghost(&SIZE_LIMIT.read_file(File::open(path)?)?)
}

/// Serializes a ghost in the current format version, including its checksum line.
pub fn format_ghost(Ghost { course, points, samples }: &Ghost) -> String {
    let mut text = format!("{HEADER} {VERSION}\ncourse {course}\nscore {points}\n");
    let is_airborne = |sample: &GhostSample| matches!(sample, GhostSample::Airborne(_));
    for chunk in samples.chunk_by(|previous, next| {
        previous == next || [previous, next].map(is_airborne) == [true; 2]
    }) {
        match chunk[0] {
            GhostSample::Running => _ = write!(text, "run {}", chunk.len()),
            GhostSample::Ducking => _ = write!(text, "duck {}", chunk.len()),
            GhostSample::Airborne(_) => text += "air",
        }
        for sample in chunk {
            if let GhostSample::Airborne(height) = sample {
                _ = write!(text, " {height}");
            }
        }
        text += "\n";
    }
    let checksum =
        compute_checksum(&text.to_ascii_lowercase().split_whitespace().collect::<Vec<_>>());
    text + &format!("check {checksum}\n")
}

/// Returns the CRC-32 of `tokens` joined by spaces, so that whitespace does not affect it.
fn compute_checksum(tokens: &[&str]) -> String {
    format!("{:08x}", crc32fast::hash(tokens.join(" ").as_bytes()))
}

/// Parses UTF-8, or UTF-16 with a byte order mark. Fails on another format version, a missing or
/// invalid field, a checksum mismatch, a Classic course, or over an hour of samples.
pub fn parse_ghost(bytes: &[u8]) -> Result<Ghost> {
    let text = UTF_8.decode(bytes).0.to_ascii_lowercase();
    let lines = text.split(['\n', '\r']).map(strip_comment);
    let tokens: Vec<_> = lines.flat_map(str::split_whitespace).collect();
    let ["dino-run", "ghost", version, body @ ..] = &tokens[..] else {
        bail!("not a ghost file, expected the header \"{HEADER}\"");
    };
    ensure!(*version == VERSION, "ghost file has format {version:.8}, expected {VERSION}");
    let ["course", course, "score", points, sample_tokens @ .., "check", checksum] = body else {
        bail!("ghost file is incomplete, expected course, score and check lines");
    };
    ensure!(
        compute_checksum(&tokens[..tokens.len() - 2]) == *checksum,
        "ghost file has checksum {checksum:.8}, which does not match its content"
    );
    let ghost = Ghost {
        course: course.parse().map_err(anyhow::Error::msg)?,
        points: points.parse().with_context(|| {
            format!("ghost file has score {points:.20}, expected a whole number")
        })?,
        samples: parse_samples(sample_tokens)?,
    };
    ensure!(
        ghost.course.mode.has_ghosts(),
        "ghost file has course {}, expected a mode other than Classic",
        ghost.course
    );
    Ok(ghost)
}

fn parse_samples(tokens: &[&str]) -> Result<Vec<GhostSample>> {
    let (mut samples, mut keyword) = (Vec::new(), "");
    for &token in tokens {
        let (sample, tick_count) = match (keyword, token.parse::<usize>()) {
            (_, Err(_)) if matches!(token, "run" | "duck" | "air") => {
                keyword = token;
                continue;
            }
            ("run", Ok(tick_count)) => (GhostSample::Running, tick_count),
            ("duck", Ok(tick_count)) => (GhostSample::Ducking, tick_count),
            ("air", Ok(height @ ..256)) => (GhostSample::Airborne(height as u8), 1),
            _ => bail!(
                "ghost file has \"{token:.20}\", expected run N, duck N or air with heights 0 to 255"
            ),
        };
        ensure!(
            tick_count <= Ghost::MAX_TICK_COUNT - samples.len(),
            "ghost file exceeds the limit of {} ticks (1 hour)",
            Ghost::MAX_TICK_COUNT
        );
        samples.resize(samples.len() + tick_count, sample);
    }
    Ok(samples)
}
