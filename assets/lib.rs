//! The game's sprites and sounds. They are a package because Cargo cannot package a file that is
//! outside the directory of the crate that embeds it.

include!(concat!(env!("OUT_DIR"), "/include_asset.rs"));

/// The absolute path of the Windows icon, for a build script.
pub const ICON_PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/dino-run.ico");
