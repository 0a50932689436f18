//! Builds the facades with cargo, and each program with one call to rustc.
//!
//! Cargo would decide by modification times whether a program needs building, and so could run an
//! older one. rustc always compiles the text that it is given.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use wait_timeout::ChildExt;

use crate::SourceFile;

/// A library's name in cargo's messages, and the crate names under which a program can use it.
type Library = (&'static str, &'static [&'static str]);

const FACADES: [Library; 5] = [
    ("model_checker", &["model_checker"]),
    ("std_facade", &["std", "core", "alloc"]),
    ("parking_lot_facade", &["parking_lot"]),
    ("crossbeam_channel_facade", &["crossbeam_channel"]),
    ("checker_runner", &["checker_runner"]),
];
const REAL_LIBRARIES: [Library; 3] = [
    ("model_checker", &["model_checker"]),
    ("parking_lot", &["parking_lot"]),
    ("crossbeam_channel", &["crossbeam_channel"]),
];
/// A file can make the compiler loop, or allocate, without end.
const COMPILE_TIMEOUT: Duration = Duration::from_secs(60);

/// What one executable is compiled from.
pub struct Sources<'a> {
    /// The crate root.
    pub root: &'a SourceFile,
    /// The name and the text of each module to add to `root`.
    pub modules: Vec<(&'static str, &'a SourceFile)>,
    /// Items that are appended to `root`, such as the entry point.
    pub suffix: &'static str,
    /// Level 1 makes a search almost twice as fast as level 0, and more than doubles the compile time.
    pub optimization_level: u8,
}

/// The rustc arguments that link a program with one set of libraries.
pub struct Compiler {
    arguments: Vec<OsString>,
}

impl Compiler {
    /// Builds the facades, unless they are up to date.
    pub fn new() -> Result<Self> {
        let mut cargo = Command::new(env!("CARGO"));
        // The facade's `Arc` needs unstable features to coerce to `Arc<dyn Trait>`, and to be `self`.
        cargo
            .args(["build", "--profile=model-check"])
            .env("RUSTC_BOOTSTRAP", "model_checker")
            .env("CARGO_ENCODED_RUSTFLAGS", "--cfg=unsized_arc");
        cargo.args(
            FACADES[1..].iter().map(|(name, _)| format!("--package={}", name.replace('_', "-"))),
        );
        let mut arguments = build_libraries(cargo, &FACADES)?;
        arguments.extend(
            [
                "-Zcrate-attr=no_main",
                "-Zcrate-attr=feature(arbitrary_self_types)",
                "-Zallow-features=arbitrary_self_types",
            ]
            .map(OsString::from),
        );
        Ok(Self { arguments })
    }

    /// Builds the real libraries instead. The tests run each passing program on them too.
    pub fn with_real_libraries() -> Result<Self> {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["build", "--package=homework"]);
        Ok(Self { arguments: build_libraries(cargo, &REAL_LIBRARIES)? })
    }

    /// Compiles `sources` in `directory`. Returns the executable, or else rustc's diagnostics.
    pub fn compile(&self, directory: &Path, sources: &Sources) -> Result<Result<PathBuf, String>> {
        // Each copy has the name of its original, which reports show, in a directory of its own.
        let mut renames = Vec::new();
        let mut write_copy = |name: &str, file: &SourceFile, suffix: &str| {
            let original = file.path.clone().unwrap_or_else(|| format!("{name}.rs").into());
            let copy = directory.join(name).join(original.file_name().unwrap_or(name.as_ref()));
            std::fs::create_dir(directory.join(name))?;
            std::fs::write(&copy, format!("{}\n{suffix}\n", file.text))?;
            renames.push([&copy, &original].map(|path| path.display().to_string()));
            anyhow::Ok(copy)
        };
        let mut suffix = sources.suffix.to_owned();
        for (name, file) in &sources.modules {
            suffix += &format!(" #[path = {:?}] mod {name};", write_copy(name, file, "")?);
        }
        let root_path = write_copy("check", sources.root, &suffix)?;
        let executable = directory.join("program").with_extension(std::env::consts::EXE_EXTENSION);
        let diagnostics_path = directory.join("diagnostics.txt");
        let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
        rustc.args(["--edition=2024", "--crate-name=program", "--cfg=model_check", "-Awarnings"]);
        rustc.arg(format!("-Copt-level={}", sources.optimization_level));
        rustc.args(["-Cdebug-assertions=on", "-Cstrip=debuginfo", "-Ccodegen-units=2"]);
        rustc
            .env("RUSTC_BOOTSTRAP", "1")
            .args(&self.arguments)
            .arg(root_path)
            .arg("-o")
            .arg(&executable);
        let mut child = rustc
            .stderr(std::fs::File::create(&diagnostics_path)?)
            .spawn()
            .context("cannot run rustc")?;
        let Some(status) = child.wait_timeout(COMPILE_TIMEOUT)? else {
            child.kill().and_then(|()| child.wait())?;
            return Ok(Err(format!(
                "error: the compiler was still running after {COMPILE_TIMEOUT:?}"
            )));
        };
        let diagnostics = String::from_utf8_lossy(&std::fs::read(diagnostics_path)?).into_owned();
        let diagnostics =
            renames.iter().fold(diagnostics, |text, [copy, original]| text.replace(copy, original));
        Ok(if status.success() { Ok(executable) } else { Err(diagnostics) })
    }
}

/// Runs `cargo`, which builds `libraries`, and returns the rustc arguments that link them.
fn build_libraries(mut cargo: Command, libraries: &[Library]) -> Result<Vec<OsString>> {
    cargo
        .args(["--quiet", "--message-format=json-render-diagnostics"])
        .current_dir(crate::get_workspace_directory());
    let output = cargo.stderr(Stdio::inherit()).output().context("cannot run cargo")?;
    ensure!(output.status.success(), "cannot build the libraries");

    let mut arguments = Vec::new();
    for message in serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>() {
        let message = message?;
        let library = libraries.iter().find(|(name, _)| message["target"]["name"] == *name);
        let paths = message["filenames"].as_array().into_iter().flatten().filter_map(Value::as_str);
        let extensions = [".rlib", ".rmeta", std::env::consts::DLL_SUFFIX];
        for path in paths.filter(|path| extensions.iter().any(|suffix| path.ends_with(suffix))) {
            arguments.extend(
                Path::new(path)
                    .parent()
                    .map(|directory| format!("-Ldependency={}", directory.display()).into()),
            );
            arguments.extend(
                library
                    .iter()
                    .flat_map(|(_, names)| *names)
                    .map(|name| format!("--extern={name}={path}").into()),
            );
        }
    }
    Ok(arguments)
}
