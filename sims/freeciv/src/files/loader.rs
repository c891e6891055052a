//! From a ruleset folder to its facts (spec section 8.2).

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::error::{FileError, FileErrorKind, Place, Warning, Warnings, excerpt};
use super::land::{self, Parts};
use super::parser::{Reading, parse_partly};
use super::section_file::{SectionFile, Value};
use super::source::{DataFolders, DataSource, confined, unreadable};
use super::{catalogue, effects};
use crate::output::OutputRules;
use crate::{Facts, RuleError, Ruleset, Settings};

const CAPABILITY: &str = "+Freeciv-3.2-ruleset";

/// A ruleset that has been read from files.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loaded {
    /// The ruleset.
    pub ruleset: Ruleset,
    /// Values that the game drops, clamps or replaces, and effects that cannot be judged here.
    pub warnings: Vec<Warning>,
}

/// Reads the ruleset in `folder`. The folder that holds it is the first data folder, and
/// `more_data` are searched after that one.
///
/// ```no_run
/// use std::path::Path;
/// let loaded = sametick_freeciv::files::load_folder(Path::new("data/civ2civ3"), &[])?;
/// assert!(loaded.ruleset.facts().illness.on);
/// # Ok::<(), sametick_freeciv::files::FileError>(())
/// ```
pub fn load_folder(folder: &Path, more_data: &[PathBuf]) -> Result<Loaded, FileError> {
    let refusal = |cause| Place::whole(folder.display()).error(FileErrorKind::Unreadable, cause);
    let real = folder.canonicalize().map_err(|cause| unreadable(folder, &cause))?;
    if !real.is_dir() {
        return Err(refusal("not a folder; give the folder that holds game.ruleset"));
    }
    // Includes spell the name that the user sees, even if that is a link's. `.` has none.
    let named = if folder.file_name().is_some() { folder } else { &real };
    let (Some(parent), Some(name)) = (named.parent(), named.file_name().and_then(|it| it.to_str()))
    else {
        return Err(refusal("a ruleset's folder needs a name in UTF-8"));
    };
    let folders = std::iter::once(parent).chain(more_data.iter().map(PathBuf::as_path));
    let mut data = DataFolders::new(folders)?;
    data.trust(folder)?;
    load(&data, name)
}

/// Reads the ruleset whose folder within `source` is `name`.
pub fn load(source: &dyn DataSource, name: &str) -> Result<Loaded, FileError> {
    let mut loader = Loader::new(source, name);
    let (ruleset, _) = loader.growth()?;
    Ok(Loaded { ruleset, warnings: loader.warnings.0 })
}

/// A ruleset that has been read from files, with its land and output.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LoadedOutput {
    /// The rules.
    pub rules: OutputRules,
    /// As in [`Loaded`].
    pub warnings: Vec<Warning>,
}

/// Like [`load`], and also reads what governs output, which takes `terrain.ruleset` as well.
pub fn load_output(source: &dyn DataSource, name: &str) -> Result<LoadedOutput, FileError> {
    let mut loader = Loader::new(source, name);
    let (ruleset, parts) = loader.growth()?;
    let terrain = loader.open("terrain")?;
    let facts = land::output_facts(&parts, &terrain, &mut loader.warnings)?;
    let rules =
        OutputRules::with_prerequisites(ruleset, facts, land::prerequisites(&parts, &terrain))
            .map_err(|cause| loader.past_a_limit(cause))?;
    Ok(LoadedOutput { rules, warnings: loader.warnings.0 })
}

struct Loader<'a> {
    source: &'a dyn DataSource,
    name: &'a str,
    facts: Facts,
    warnings: Warnings,
}

/// Takes a file that cannot be read for an empty one, to see what lies beyond its include.
struct Forgiving<'a>(&'a dyn DataSource);

impl DataSource for Forgiving<'_> {
    fn read(&self, path: &str) -> Result<Option<String>, FileError> {
        Ok(Some(self.0.read(path).ok().flatten().unwrap_or_default()))
    }

    fn describe(&self, path: &str) -> String {
        self.0.describe(path)
    }
}

impl<'a> Loader<'a> {
    const PROTECTED_FLAGS: &'static str = "missing_unit_upkeep.food_protected";

    fn new(source: &'a dyn DataSource, name: &'a str) -> Self {
        Self { source, name, facts: Facts::default(), warnings: Warnings::default() }
    }

    fn growth(&mut self) -> Result<(Ruleset, Parts), FileError> {
        let game = self.game()?;
        let cities = self.cities()?;
        let governments = self.open("governments")?;
        self.facts.governments = catalogue::names(&governments, "government_")?;
        self.facts.techs = catalogue::names(&self.open("techs")?, "advance_")?;
        let buildings = self.open("buildings")?;
        self.facts.buildings = catalogue::buildings(&buildings, &mut self.warnings)?;
        let units = self.open("units")?;
        self.facts.units = catalogue::units(&units)?;
        self.check_protected_flags(&cities)?;
        let effects = self.open("effects")?;
        effects::add_growth_effects(&effects, &mut self.facts, &mut self.warnings)?;
        let ruleset = Ruleset::new(std::mem::take(&mut self.facts));
        let parts = Parts { game, cities, governments, buildings, units, effects };
        Ok((ruleset.map_err(|cause| self.past_a_limit(cause))?, parts))
    }

    fn past_a_limit(&self, cause: RuleError) -> FileError {
        Place::whole(self.source.describe(self.name)).error(FileErrorKind::Limit, cause)
    }

    /// Finds and reads one of the ruleset's files, and checks its version.
    fn open(&mut self, part: &str) -> Result<SectionFile, FileError> {
        let name = confined(self.name).ok_or_else(|| {
            Place::whole(self.name).error(FileErrorKind::OutsideData, "leaves the data folders")
        })?;
        let paths = [format!("{name}/"), "default/".to_owned(), format!("{name}_")]
            .map(|start| format!("{start}{part}.ruleset"));
        for path in &paths {
            if self.source.read(path)?.is_some() {
                let file =
                    SectionFile::read(self.source, path).map_err(|it| self.root_cause(it, path))?;
                for warning in file.warnings() {
                    self.warnings.add(&warning.place, &warning.message);
                }
                self.check_version(&file, path)?;
                return Ok(file);
            }
        }
        let cause = format!("no {part}.ruleset; looked for {}", paths.join(", "));
        Err(Place::whole(self.source.describe(&name)).error(FileErrorKind::Missing, cause))
    }

    /// A file of another version is apt to fail in other ways first.
    fn root_cause(&self, error: FileError, path: &str) -> FileError {
        if error.kind == FileErrorKind::Limit {
            return error;
        }
        let (file, _) = parse_partly(&Forgiving(self.source), path, Reading::WHOLE);
        match self.check_version(&file, path) {
            Err(version) if file.get("datafile.options").is_some() => version,
            _ => error,
        }
    }

    fn check_version(&self, file: &SectionFile, path: &str) -> Result<(), FileError> {
        let Some(entry) = file.get("datafile.options") else {
            let mut cause = format!("`datafile.options` is missing; it must have {CAPABILITY}");
            if let Some(dropped) = file.warnings().first() {
                cause += &format!(" ({dropped})");
            }
            return Err(
                Place::whole(self.source.describe(path)).error(FileErrorKind::Version, cause)
            );
        };
        let options = entry.text()?;
        if options.split(|it: char| it.is_whitespace() || it == ',').any(|it| it == CAPABILITY) {
            return Ok(());
        }
        let cause = format!("this file is for `{}`; only {CAPABILITY} is read", excerpt(options));
        Err(entry.place.error(FileErrorKind::Version, cause))
    }

    fn game(&mut self) -> Result<SectionFile, FileError> {
        let file = self.open("game")?;
        let Self { facts, warnings, .. } = self;
        if file.get("civstyle.granary_food_ini").is_some() {
            facts.granary_food_ini = granary_entries(&file, warnings)?;
        }
        let increment = file.get("civstyle.granary_food_inc");
        facts.granary_food_inc =
            warnings.clamped(increment, facts.granary_food_inc, Facts::GRANARY_INCREMENTS);
        facts.illness.on = warnings.boolean(file.get("illness.illness_on"), facts.illness.on);
        for (key, range, number) in facts.illness.numbers() {
            *number = warnings.clamped(file.get(&format!("illness.{key}")), *number, range);
        }
        facts.settings = settings(&file, warnings)?;
        Ok(file)
    }

    fn cities(&mut self) -> Result<SectionFile, FileError> {
        let file = self.open("cities")?;
        let Self { facts, warnings, .. } = self;
        let texts = |path: &str| -> Result<Vec<String>, FileError> {
            Ok(file.texts(path.to_owned())?.into_iter().map(str::to_owned).collect())
        };
        facts.nationality = warnings.boolean(file.get("citizen.nationality"), facts.nationality);
        facts.food_protected = texts(Self::PROTECTED_FLAGS)?;
        facts.food_actions = texts("missing_unit_upkeep.food_unit_act")?;
        facts.food_wipe =
            warnings.boolean(file.get("missing_unit_upkeep.food_wipe"), facts.food_wipe);
        facts.specialists = catalogue::names(&file, "specialist_")?;
        Ok(file)
    }

    /// The game wants these flags in their own letter case. That spelling is not in the ruleset
    /// for a built-in flag, so a difference from the units' is a warning.
    fn check_protected_flags(&mut self, cities: &SectionFile) -> Result<(), FileError> {
        let flags = || self.facts.units.iter().flat_map(|unit| &unit.flags);
        let spelt: HashSet<&str> = flags().map(String::as_str).collect();
        let folded: HashSet<String> = flags().map(|flag| flag.to_ascii_lowercase()).collect();
        for entry in cities.list(Self::PROTECTED_FLAGS.to_owned()) {
            let flag = entry.text()?;
            if !spelt.contains(flag) && folded.contains(&flag.to_ascii_lowercase()) {
                let message = format!(
                    "units spell {} in another letter case; the game refuses the wrong case here",
                    entry.value
                );
                self.warnings.add(&entry.place, message);
            }
        }
        Ok(())
    }
}

fn granary_entries(file: &SectionFile, warnings: &mut Warnings) -> Result<Vec<i32>, FileError> {
    let mut entries = Vec::new();
    for entry in file.list("civstyle.granary_food_ini".to_owned()) {
        let most = Facts::MOST_GRANARY_ENTRIES;
        if entries.len() == most as usize {
            let cause = format!("`granary_food_ini` has more than {most} entries");
            return Err(entry.place.error(FileErrorKind::Invalid, cause));
        }
        let mut food = warnings.integer(Some(entry), Facts::DEFAULT_GRANARY);
        if food < 1 {
            food = entries.last().copied().unwrap_or(Facts::DEFAULT_GRANARY);
            warnings.replaced(entry, "below 1", food);
        }
        entries.push(food);
    }
    Ok(entries)
}

fn settings(file: &SectionFile, warnings: &mut Warnings) -> Result<Settings, FileError> {
    let mut settings = Settings::default();
    for (row, entry) in file.rows("settings.set".to_owned(), "name") {
        let given = entry.text()?;
        let named = settings.numbers().into_iter().find(|it| it.0.eq_ignore_ascii_case(given));
        let Some((name, range, setting)) = named else { continue };
        match file.get(&format!("{row}.value")).map(|entry| &entry.value) {
            Some(Value::Integer(number)) if range.contains(number) => *setting = *number,
            // QUIRK: a setting is ignored, where other numbers are clamped (section 8.2,
            // `shuffle-defaults`).
            _ => {
                let (least, most) = range.into_inner();
                let message = format!("`{name}` needs a whole number from {least} to {most}");
                warnings.add(&entry.place, format_args!("{message}; the game keeps {setting}"));
            }
        }
    }
    Ok(settings)
}
