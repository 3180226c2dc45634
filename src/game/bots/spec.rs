//! Recipes for bots, and the parameters of the built-in ones.

use std::any::Any;
use std::fmt;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::driver::Driver;
use super::{BUILT_IN, Bot};
use crate::error::{Error, Result};
use crate::game::rules::Domain;

/// A built-in bot.
#[derive(Debug)]
pub struct BotKind {
    /// Its name.
    pub name: &'static str,
    /// How it plays, in a line.
    pub about: &'static str,
    /// What can be set.
    pub parameters: &'static [Parameter],
    /// Whether it knows the future, and so is no fair player.
    pub clairvoyant: bool,
    /// Makes one, from a value for each parameter.
    pub(super) make: fn(&[u64]) -> Box<dyn Driver>,
}

impl BotKind {
    /// A fair bot with nothing to set.
    pub(super) const fn plain(
        name: &'static str,
        about: &'static str,
        make: fn(&[u64]) -> Box<dyn Driver>,
    ) -> Self {
        Self { name, about, parameters: &[], clairvoyant: false, make }
    }
}

/// A whole number that shapes a built-in bot.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Parameter {
    /// Its name.
    pub name: &'static str,
    /// What it does.
    pub about: &'static str,
    /// The least value.
    pub low: u64,
    /// The greatest value.
    pub high: u64,
    /// The value when none is given.
    pub default: u64,
    /// If the default is a guess about people that no data supports, the least and greatest plausible values.
    pub assumed_range: Option<(u64, u64)>,
}

impl Parameter {
    pub(super) const fn new(
        name: &'static str,
        range: RangeInclusive<u64>,
        default: u64,
        about: &'static str,
    ) -> Self {
        Self { name, about, low: *range.start(), high: *range.end(), default, assumed_range: None }
    }

    pub(super) const fn assumed(self, low: u64, high: u64) -> Self {
        Self { assumed_range: Some((low, high)), ..self }
    }
}

/// Values for a built-in bot's parameters that were fitted to real games. Each list has a value for each parameter.
#[derive(Clone, Debug, Default)]
pub(crate) struct Fitted {
    /// The file that they were read from.
    pub path: PathBuf,
    pub values: Vec<u64>,
    /// Other values that the games would also allow.
    pub alternatives: Vec<Vec<u64>>,
}

/// A recipe for a bot, so that each thread can make its own. It displays as the name used in results.
#[derive(Clone)]
pub struct BotSpec {
    label: String,
    pub(crate) origin: Origin,
    /// What takes the place of the parameters' defaults.
    fitted: Option<Arc<Fitted>>,
    make: Arc<dyn Fn() -> Box<dyn Driver> + Send + Sync>,
}

#[derive(Clone)]
pub(crate) enum Origin {
    /// With the parameters that were given.
    BuiltIn(&'static BotKind, Vec<Option<u64>>),
    ScriptFile(PathBuf),
    /// A program, of a type that only the code which starts it knows.
    Outside(Arc<dyn Any + Send + Sync>),
    Other,
}

impl BotSpec {
    /// The built-in bot with this name, and with parameters written as `key=value,key=value`.
    pub(crate) fn named(name: &str, parameters: &str) -> Result<Self> {
        let kind = BUILT_IN.iter().find(|kind| kind.name == name).ok_or_else(|| {
            Error::unknown(
                "bot",
                name,
                BUILT_IN.iter().map(|kind| kind.name).chain(["script:FILE", "exec:COMMAND"]),
            )
        })?;
        let mut assignments = parameters.split(',').filter(|assignment| !assignment.trim().is_empty());
        let plain = Self::built_in(kind, vec![None; kind.parameters.len()], None);
        assignments.try_fold(plain, |spec, assignment| {
            let (key, value) = assignment.split_once('=').unwrap_or((assignment, ""));
            spec.with_parameter(key, value)
        })
    }

    /// Your own bot. `make` is called once for each thread that plays it.
    pub fn custom<B: Bot + 'static>(label: &str, make: impl Fn() -> B + Send + Sync + 'static) -> Self {
        Self::from_driver(label, move || Box::new(make()))
    }

    pub(crate) fn from_driver(
        label: &str,
        make: impl Fn() -> Box<dyn Driver> + Send + Sync + 'static,
    ) -> Self {
        Self { label: label.to_owned(), origin: Origin::Other, fitted: None, make: Arc::new(make) }
    }

    fn built_in(kind: &'static BotKind, given: Vec<Option<u64>>, fitted: Option<Arc<Fitted>>) -> Self {
        let usual = |index: usize| {
            fitted.as_ref().map_or(kind.parameters[index].default, |fitted| fitted.values[index])
        };
        let values: Vec<u64> = (0..given.len()).map(|index| given[index].unwrap_or(usual(index))).collect();
        let label = label(kind, &given, fitted.as_ref().map(|fitted| &*fitted.path));
        let make = Arc::new(move || (kind.make)(&values));
        Self { label, origin: Origin::BuiltIn(kind, given), fitted, make }
    }

    /// This built-in bot with other values for the parameters that were not given.
    pub(crate) fn with_fitted(&self, fitted: Fitted) -> Self {
        let Origin::BuiltIn(kind, given) = &self.origin else { return self.clone() };
        Self::built_in(kind, given.clone(), Some(Arc::new(fitted)))
    }

    /// This bot with each of the other sets of values in its fitted file. Parameters that were given stay.
    pub fn alternatives(&self) -> Vec<Self> {
        let Some(Fitted { path, alternatives, .. }) = self.fitted.as_deref() else { return Vec::new() };
        let fitted = |values: &Vec<u64>| Fitted {
            path: path.clone(),
            values: values.clone(),
            alternatives: Vec::new(),
        };
        alternatives.iter().map(|values| self.with_fitted(fitted(values))).collect()
    }

    /// This bot with one parameter changed.
    pub fn with_parameter(&self, name: &str, value: &str) -> Result<Self> {
        let name = name.trim().to_lowercase();
        let (kind, mut given) = match &self.origin {
            Origin::BuiltIn(kind, given) if !given.is_empty() => (*kind, given.clone()),
            _ => {
                let cause = format!("the bot `{self}` has no parameters, so `{name}` cannot be set");
                return Err(Error::input(cause).help("`mazesim list bots` shows those that have"));
            }
        };
        let names = || kind.parameters.iter().map(|parameter| parameter.name);
        let index = names()
            .position(|known| known == name)
            .ok_or_else(|| Error::unknown(&format!("`{}` parameter", kind.name), &name, names()))?;
        let domain = Domain::Number(kind.parameters[index].low, kind.parameters[index].high);
        given[index] = domain.read(&name, value)?.as_number();
        Ok(Self::built_in(kind, given, self.fitted.clone()))
    }

    /// Whether the user has set this parameter.
    pub(crate) fn is_given(&self, name: &str) -> bool {
        let Origin::BuiltIn(kind, given) = &self.origin else { return false };
        kind.parameters.iter().zip(given).any(|(parameter, value)| parameter.name == name && value.is_some())
    }

    /// The name used in results.
    pub fn label(&self) -> &str {
        &self.label
    }

    /// Which built-in bot it is, if any.
    pub fn kind(&self) -> Option<&'static BotKind> {
        if let Origin::BuiltIn(kind, _) = self.origin { Some(kind) } else { None }
    }

    /// The file that its moves were read from, if any.
    pub fn script_path(&self) -> Option<&Path> {
        if let Origin::ScriptFile(path) = &self.origin { Some(path) } else { None }
    }

    /// The file that `mazesim fit` wrote its parameters to, if any.
    pub fn fitted_path(&self) -> Option<&Path> {
        self.fitted.as_ref().map(|fitted| &*fitted.path)
    }

    /// The file that it was read from, if any: a script or a fitted population.
    pub fn file(&self) -> Option<&Path> {
        self.script_path().or(self.fitted_path())
    }

    /// The label with another path to its fitted file, for storing in a file elsewhere.
    pub(crate) fn label_with_path(&self, path: &Path) -> String {
        match &self.origin {
            Origin::BuiltIn(kind, given) => label(kind, given, Some(path)),
            _ => self.label.clone(),
        }
    }

    /// The name for people to read, which marks a bot that knows the future.
    pub fn title(&self) -> String {
        Self::title_of(&self.label)
    }

    /// The [`title`](Self::title) of the bot that results name by this label.
    pub fn title_of(label: &str) -> String {
        let (name, _) = name_and_details(label);
        let clairvoyant = BUILT_IN.iter().any(|kind| kind.clairvoyant && kind.name == name);
        format!("{label}{}", if clairvoyant { " (clairvoyant)" } else { "" })
    }

    pub(super) fn driver(&self) -> Box<dyn Driver> {
        (self.make)()
    }

    /// Whether one is a clone of the other.
    pub(super) fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.make, &other.make)
    }
}

fn label(kind: &BotKind, given: &[Option<u64>], file: Option<&Path>) -> String {
    let pairs = kind.parameters.iter().zip(given);
    let named = pairs.filter_map(|(parameter, value)| Some(format!("{}={}", parameter.name, (*value)?)));
    let details: Vec<String> =
        file.map(|file| format!("file={}", file.display())).into_iter().chain(named).collect();
    if details.is_empty() { kind.name.to_owned() } else { format!("{}:{}", kind.name, details.join(",")) }
}

/// Splits `name:details`, and puts the name in lower case.
pub(crate) fn name_and_details(text: &str) -> (String, &str) {
    let (name, details) = text.split_once(':').unwrap_or((text, ""));
    (name.trim().to_lowercase(), details)
}

impl fmt::Display for BotSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.label)
    }
}

impl fmt::Debug for BotSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("BotSpec").field(&self.label).finish()
    }
}
