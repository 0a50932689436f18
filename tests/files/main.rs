//! The command line, and the files that it reads and writes.

mod commands;
#[path = "../common/mod.rs"]
mod common;
mod compatibility;
mod ghosts;
mod importing;
#[cfg(target_os = "linux")]
mod install;
mod labs;
mod leaderboard;
mod outputs;
mod progress;
mod scores;
mod settings;

/// Returns `text` with different letter cases, whitespace, line endings and encodings.
fn create_text_variants(text: &str) -> Vec<Vec<u8>> {
    let crlf_text = text.replace('\n', "\r\n");
    let bom_text = format!("\u{feff}{crlf_text}");
    let encode_utf16 =
        |to_bytes: fn(u16) -> [u8; 2]| bom_text.encode_utf16().flat_map(to_bytes).collect();
    let spaced_text = text.replace('\n', " \t\n\n  ").replace('|', "  |").replace(',', " , ");
    let utf8_variants = [
        text.to_owned(),
        text.trim_end().to_owned(),
        text.to_uppercase(),
        text.to_lowercase(),
        spaced_text,
        crlf_text,
        bom_text.clone(),
    ];
    utf8_variants
        .map(String::into_bytes)
        .into_iter()
        .chain([encode_utf16(u16::to_le_bytes), encode_utf16(u16::to_be_bytes)])
        .collect()
}
