//! The homework. Each exercise has hints, and a check in `exercises/checks/src` that is ordinary Rust.

use std::path::Path;

use anyhow::{Context, Result};

use crate::{
    CheckOptions, CompiledProgram, Compiler, Outcome, SourceFile, Sources, get_workspace_directory,
};

/// One exercise.
#[derive(Clone)]
pub struct Exercise {
    /// The name of the student's file, without its extension.
    pub name: String,
    /// From the weakest to the strongest.
    pub hints: Vec<String>,
    check: SourceFile,
    support: SourceFile,
}

/// Splits `text` into lowercase words, at anything but an ASCII letter.
fn split_words(text: &str) -> Vec<String> {
    text.split(|character: char| !character.is_ascii_alphabetic())
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}

impl Exercise {
    /// Returns every exercise, in the order of the course.
    pub fn list_all() -> Result<Vec<Self>> {
        let directory = get_workspace_directory().join("exercises/checks");
        let read_file = |name: &str| {
            SourceFile::read(&directory.join(name)).map(|file| SourceFile { path: None, ..file })
        };
        let (hints, support) = (read_file("hints.txt")?.text, read_file("src/support.rs")?);
        let parse_section = |section: &str| {
            let mut lines = section.lines().map(|line| line.trim().to_owned());
            let name = lines.next().unwrap_or_default();
            let check = read_file(&format!("src/{}.rs", name.replace('-', "_")))?;
            Ok(Self { name, hints: lines.collect(), check, support: support.clone() })
        };
        hints.split("\n\n").filter(|section| !section.starts_with('#')).map(parse_section).collect()
    }

    /// Returns the exercise whose name is in the file name of `path`, in any case and with any
    /// separators, as in `Two_Locks (1).rs`. If several are, returns the one with the longest name.
    pub fn find_by_path<'a>(exercises: &'a [Self], path: &Path) -> Option<&'a Self> {
        let words = split_words(&path.file_name()?.to_string_lossy());
        let is_named = |exercise: &&Self| {
            let name = exercise.name.replace('-', "");
            (1..=2)
                .flat_map(|word_count| words.windows(word_count))
                .any(|window| window.concat() == name)
        };
        exercises.iter().filter(is_named).max_by_key(|exercise| exercise.name.len())
    }

    /// Like [`Self::find_by_path`], with an error that lists the names.
    pub fn find(name: &str) -> Result<Self> {
        let exercises = Self::list_all()?;
        let names = exercises.iter().map(|exercise| &*exercise.name).collect::<Vec<_>>().join(", ");
        let exercise = Self::find_by_path(&exercises, name.as_ref()).cloned();
        exercise.with_context(|| format!("there is no exercise {name:?}, expected one of {names}"))
    }

    /// Returns the check, with `suffix` appended and `solution` as its `mod work`.
    pub fn list_sources<'a>(
        &'a self,
        solution: &'a SourceFile,
        suffix: &'static str,
    ) -> Sources<'a> {
        Sources {
            root: &self.check,
            modules: vec![("work", solution), ("support", &self.support)],
            suffix,
            optimization_level: 0,
        }
    }

    /// Compiles `solution`, to run the `CASES` of this exercise's check.
    pub fn compile_solution(
        &self,
        compiler: &Compiler,
        solution: &SourceFile,
    ) -> Result<CompiledProgram> {
        let sources = self.list_sources(solution, "::checker_runner::define_entry_point!(CASES);");
        CompiledProgram::new(compiler, &sources, solution)
    }

    /// Compiles and checks `solution`.
    pub fn check_solution(&self, compiler: &Compiler, solution: &SourceFile) -> Result<Outcome> {
        self.compile_solution(compiler, solution)?.check(&CheckOptions::default())
    }

    /// Returns all the text that a verdict on `solution` depends on.
    pub(crate) fn list_texts<'a>(&'a self, solution: &'a SourceFile) -> [&'a str; 3] {
        [solution, &self.check, &self.support].map(|file| &*file.text)
    }
}
