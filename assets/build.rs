//! Generates `include_asset!`. It needs this package's path as a literal, because `env!` and a
//! relative path inside a macro would both refer to the package that calls it.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let [package_directory, output_directory] =
        ["CARGO_MANIFEST_DIR", "OUT_DIR"].map(|name| env::var(name).expect("Cargo sets it"));
    let source = format!(
        "/// Embeds the file at `$path`, which is relative to `assets/`, as `include_bytes!` does.
        #[macro_export]
        macro_rules! include_asset {{
            ($path:expr) => {{ include_bytes!(concat!({package_directory:?}, \"/\", $path)) }};
        }}"
    );
    fs::write(Path::new(&output_directory).join("include_asset.rs"), source)
}
