//! Gives the Windows program its icon and its version.

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed={}", assets::ICON_PATH);
    if std::env::var_os("CARGO_CFG_WINDOWS").is_some() {
        winresource::WindowsResource::new().set_icon(assets::ICON_PATH).compile()?;
    }
    Ok(())
}
